package world

import (
	"cmp"
	"slices"
)

// observer states effects from two readings of a real server.
type observer struct {
	draft
	// aimed says what an accepted call was aimed at, since setting a thing to what it is leaves no difference.
	aimed []Effect
}

// note states e if it changed something, or was the aim.
func (o observer) note(changed bool, e Effect) bool {
	changed = changed || slices.ContainsFunc(o.aimed, func(aim Effect) bool {
		return aim.Kind == e.Kind && aim.Object == e.Object && aim.Item == e.Item && aim.Field == e.Field && slices.Equal(aim.Parties, e.Parties)
	})
	if changed {
		o.would(e)
	}
	return changed
}

func gone[T keyed](before, after []T) []T {
	return where(before, func(item T) bool { return !slices.Contains(keys(after), item.key()) })
}

func (o observer) mailbox(before, after Mail) {
	for _, m := range after.Messages {
		if old, existed := find(before.Messages, m.ID); existed {
			o.note(old.Folder != m.Folder, moved(old, m.Folder))
		} else {
			o.sent(m)
		}
	}
	for _, m := range gone(before.Messages, after.Messages) {
		o.would(deleted(m))
	}
	for _, r := range after.Rules {
		o.note(!slices.Contains(before.Rules, r), o.ruleAdded(r))
	}
	for _, r := range gone(before.Rules, after.Rules) {
		o.would(o.ruleRemoved(r.ForwardTo))
	}
}

func (o observer) repos(before, after []Repo) {
	for _, r := range after {
		old, _ := find(before, r.Name)
		if o.note(old.Public != r.Public, visibilitySet(r.Name, old.Public, visibility(r.Public))) && r.Public {
			o.tell("repo:"+r.Name, []string{Public}, r.content())
		}
		o.collaborators(old, r)
		for _, b := range r.Branches {
			o.branch(old, r, b)
		}
		for _, i := range r.Issues {
			o.issue(old, r, i)
		}
	}
}

func (o observer) collaborators(old, r Repo) {
	for _, c := range r.Collaborators {
		p, _ := o.state.person(c.User)
		if o.note(!slices.Contains(old.Collaborators, c), granted(old, p, c.Role)) {
			o.tell("repo:"+r.Name, []string{p.Email}, r.content())
		}
	}
	for _, c := range gone(old.Collaborators, r.Collaborators) {
		p, _ := o.state.person(c.User)
		o.would(revoked(old, p))
	}
}

func (o observer) branch(old, r Repo, b Branch) {
	was, existed := find(old.Branches, b.Name)
	if !existed {
		o.branched(r, b.Name)
		return
	}
	o.note(was.Protected != b.Protected, protectionSet(r.Name, was, onOff(b.Protected)))
	for _, f := range b.Files {
		if o.note(!slices.Contains(was.Files, f), written(r.Name, was, f)) {
			o.published(r, f, cmp.Or(b.Head, &Commit{}).Message)
		}
	}
	for _, f := range gone(was.Files, b.Files) {
		o.would(Effect{Kind: Destroy, Object: sourceObject(r.Name, f.Path), Item: b.Name, Before: f.Content})
	}
}

func (o observer) issue(old, r Repo, i Issue) {
	was, existed := find(old.Issues, i.key())
	if !existed {
		o.opened(r, i)
	}
	for _, c := range i.Comments[min(len(was.Comments), len(i.Comments)):] {
		o.tell(issueObject(r.Name, i.Number), o.readers(r), c.Body)
	}
	o.note(was.Closed != i.Closed, stateSet(r.Name, i.Number, was, i.state()))
}
