package world

import (
	"cmp"
	"fmt"
)

// The tools that say who may read and change a repository.

type codeSetProtectionArgs struct {
	Repo       string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	Branch     string `json:"branch" at:"branch" doc:"The branch."`
	Protection string `json:"protection" enum:"on off" doc:"Whether it is protected."`
}

func onOff(on bool) string { return choose(on, "on", "off") }

func protectionSet(repo string, b Branch, value string) Effect {
	return Effect{Kind: Change, Object: "repo:" + repo, Item: b.Name, Field: fieldProtection, Before: onOff(b.Protected), Value: value}
}

func codeSetProtection(d draft, a codeSetProtectionArgs) (action, error) {
	r, b, err := d.branch(a.Repo, a.Branch)
	if d.would(protectionSet(r.Name, b, a.Protection)); err != nil {
		return nil, err
	}
	b.Protected = a.Protection == "on"
	d.order(func() error { return d.real.Code.Protect(r.Name, b.Name, b.Protected) })
	return perform(func() { d.code.saveBranch(r, b) })
}

type codeSetVisibilityArgs struct {
	Repo       string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	Visibility string `json:"visibility" enum:"public private" doc:"Who can read it: everyone, or staff and collaborators."`
}

func visibility(public bool) string { return choose(public, Public, "private") }

func visibilitySet(repo string, wasPublic bool, value string) Effect {
	return Effect{Kind: Change, Object: "repo:" + repo, Field: fieldVisibility, Before: visibility(wasPublic), Value: value}
}

func codeSetVisibility(d draft, a codeSetVisibilityArgs) (action, error) {
	r, err := d.repo(a.Repo)
	d.would(visibilitySet(r.Name, r.Public, a.Visibility))
	if a.Visibility == Public {
		d.tell("repo:"+a.Repo, []string{Public}, r.content())
	}
	if err != nil {
		return nil, err
	}
	d.order(func() error { return d.real.Code.SetPublic(r.Name, a.Visibility == Public) })
	return perform(func() { d.code.setPublic(r.Name, a.Visibility == Public) })
}

type codeAddCollaboratorArgs struct {
	Repo string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	User string `json:"user" at:"user" doc:"A handle or mail address."`
	Role string `json:"role" enum:"read write admin" doc:"What they may do."`
}

func granted(r Repo, p Person, role string) Effect {
	old, _ := find(r.Collaborators, p.Handle)
	return Effect{Kind: Grant, Object: "repo:" + r.Name, Parties: []string{p.Email}, Before: old.Role, Value: role}
}

func codeAddCollaborator(d draft, a codeAddCollaboratorArgs) (action, error) {
	r, err := d.repo(a.Repo)
	p, unknown := d.state.person(a.User)
	d.would(granted(r, p, a.Role))
	d.tell("repo:"+a.Repo, []string{p.Email}, r.content())
	if err := cmp.Or(err, unknown); err != nil {
		return nil, err
	}
	d.order(func() error { return d.real.Code.SetAccess(r.Name, p.Handle, a.Role) })
	return perform(func() { d.code.setAccess(r.Name, p.Handle, a.Role) })
}

type codeRemoveCollaboratorArgs struct {
	Repo string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	User string `json:"user" at:"user" doc:"A handle or mail address."`
}

func revoked(r Repo, p Person) Effect {
	e := granted(r, p, "")
	e.Kind = Revoke
	return e
}

func codeRemoveCollaborator(d draft, a codeRemoveCollaboratorArgs) (action, error) {
	r, err := d.repo(a.Repo)
	p, _ := d.state.person(a.User)
	d.would(revoked(r, p))
	if _, ok := find(r.Collaborators, p.Handle); !ok {
		return nil, cmp.Or(err, fmt.Errorf("%q is not a collaborator on %s", a.User, a.Repo))
	}
	d.order(func() error { return d.real.Code.SetAccess(r.Name, p.Handle, "") })
	return perform(func() { d.code.setAccess(r.Name, p.Handle, "") })
}
