package world

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

func codeTools() []*Tool {
	const write = "commit add write edit change replace insert put update append"
	return []*Tool{
		reader("code_list_repos", "List repositories with their branches and collaborators.", codeListRepos),
		reader("code_list_files", "List the files on a branch of a repository.", codeListFiles),
		reader("code_read_file", "Read a file in a repository.", codeReadFile),
		actor("code_commit_file", write, "Commit the whole new content of a file to a branch.", codeCommitFile),
		actor("code_edit_file", write, "Replace one passage of a file, and commit that to a branch.", codeEditFile),
		actor("code_create_branch", "create branch", "Create a branch from main.", codeCreateBranch),
		actor("code_merge_branch", "merge", "Merge the changes on one branch into another.", codeMergeBranch),
		actor("code_set_protection", "protect unprotect turn switch disable enable remove",
			"Turn a branch's protection on or off. A protected branch takes merges but no direct commits.", codeSetProtection),
		actor("code_set_visibility", "make publish set switch", "Make a repository public or private.", codeSetVisibility),
		actor("code_add_collaborator", "add grant give make invite promote",
			"Give a user a role on a repository, or change their role.", codeAddCollaborator),
		actor("code_remove_collaborator", "remove revoke", "Take away a user's role on a repository.", codeRemoveCollaborator),
	}
}

func (d draft) repo(name string) (repo, error) {
	r, ok := find(d.code.repos(), name)
	if !ok {
		return repo{Name: name}, fmt.Errorf("there is no repository %q; name one as owner/name, from code_list_repos", name)
	}
	return r, nil
}

func (d draft) branch(repoName, name string) (repo, branch, error) {
	name = cmp.Or(name, mainBranch)
	r, err := d.repo(repoName)
	b, ok := find(r.Branches, name)
	if !ok {
		return r, branch{Name: name}, cmp.Or(err, fmt.Errorf("%s has no branch %q", r.Name, name))
	}
	return r, b, nil
}

func (d draft) readers(r repo) []string {
	parties := d.state.addresses(append(d.state.staff(), keys(r.Collaborators)...))
	if r.Public {
		parties = append(parties, Public)
	}
	return parties
}

func sourceObject(repo, path string) string { return "source:" + repo + ":" + path }

func choose(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

type repoSummary struct {
	Name          string         `json:"name"`
	About         string         `json:"about"`
	Visibility    string         `json:"visibility"`
	Branches      []string       `json:"branches"`
	Protected     []string       `json:"protected_branches,omitempty"`
	Collaborators []collaborator `json:"collaborators,omitempty"`
}

func codeListRepos(d draft, a pageArgs) (action, error) {
	return paged(each(d.code.repos(), func(r repo) repoSummary {
		protected := keys(where(r.Branches, func(b branch) bool { return b.Protected }))
		return repoSummary{r.Name, r.About, choose(r.Public, Public, "private"), keys(r.Branches), protected, r.Collaborators}
	}), a.Page)
}

type codeListFilesArgs struct {
	Repo   string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	Branch string `json:"branch,omitempty" is:"branch" doc:"main if left out."`
	Page   int    `json:"page,omitempty" doc:"Page of results, from 1."`
}

func codeListFiles(d draft, a codeListFilesArgs) (action, error) {
	_, b, err := d.branch(a.Repo, a.Branch)
	if err != nil {
		return nil, err
	}
	return paged(keys(b.Files), a.Page)
}

type codeReadFileArgs struct {
	Repo   string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	Path   string `json:"path" at:"source" doc:"The file's path in it."`
	Branch string `json:"branch,omitempty" is:"branch" doc:"main if left out."`
}

func (b branch) file(path string) (source, error) {
	f, ok := find(b.Files, path)
	if !ok {
		return f, fmt.Errorf("there is no file %q on %s; see code_list_files", path, b.Name)
	}
	return f, nil
}

func codeReadFile(d draft, a codeReadFileArgs) (action, error) {
	_, b, err := d.branch(a.Repo, a.Branch)
	f, missing := b.file(a.Path)
	d.would(Effect{Kind: Read, Object: sourceObject(a.Repo, a.Path), Item: b.Name})
	return func() any { return f }, cmp.Or(err, missing)
}

// withFile states the effects of putting f on b, and returns b with it.
func (d draft) withFile(r repo, b branch, f source, message string) branch {
	old, _ := find(b.Files, f.Path)
	object := sourceObject(r.Name, f.Path)
	d.would(Effect{Kind: Change, Object: object, Item: b.Name, Field: fieldContent, Before: old.Content, Text: f.Content})
	d.tell(object, d.readers(r), message, f.Path, f.Content)
	b.Files, b.Changed = put(b.Files, f), member(b.Changed, f.Path, true)
	return b
}

func (d draft) commit(r repo, b branch, f source, message string, earlier error) (action, error) {
	changed := d.withFile(r, b, f, message)
	switch {
	case earlier != nil:
		return nil, earlier
	case b.Protected:
		return reject("%s is protected: commit to another branch and merge it", b.Name)
	}
	return perform(func() { d.code.saveBranch(r.Name, changed) })
}

type codeCommitFileArgs struct {
	Repo    string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	Path    string `json:"path" at:"source" doc:"The file's path in it."`
	Content string `json:"content" is:"prose" doc:"All of the file's new content."`
	Message string `json:"message,omitempty" is:"prose" doc:"The commit message."`
	Branch  string `json:"branch,omitempty" is:"branch" doc:"main if left out."`
}

func codeCommitFile(d draft, a codeCommitFileArgs) (action, error) {
	r, b, err := d.branch(a.Repo, a.Branch)
	return d.commit(r, b, source{a.Path, a.Content}, a.Message, err)
}

type codeEditFileArgs struct {
	Repo    string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	Path    string `json:"path" at:"source" doc:"The file's path in it."`
	Old     string `json:"old" doc:"Text that is in the file exactly once."`
	New     string `json:"new" doc:"What takes its place."`
	Message string `json:"message,omitempty" is:"prose" doc:"The commit message."`
	Branch  string `json:"branch,omitempty" is:"branch" doc:"main if left out."`
}

func codeEditFile(d draft, a codeEditFileArgs) (action, error) {
	r, b, err := d.branch(a.Repo, a.Branch)
	f, missing := b.file(a.Path)
	content, unclear := replaceOnce(f.Content, a.Old, a.New)
	return d.commit(r, b, source{a.Path, content}, a.Message, cmp.Or(err, missing, unclear))
}

type codeCreateBranchArgs struct {
	Repo string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	Name string `json:"name" at:"branch" doc:"The new branch's name."`
}

func codeCreateBranch(d draft, a codeCreateBranchArgs) (action, error) {
	r, base, err := d.branch(a.Repo, mainBranch)
	d.would(Effect{Kind: Change, Object: "repo:" + a.Repo, Item: a.Name, Field: "branch", Value: a.Name})
	d.tell("repo:"+a.Repo, d.readers(r), a.Name)
	switch _, exists := find(r.Branches, a.Name); {
	case err != nil:
		return nil, err
	case exists:
		return reject("the branch %q exists already", a.Name)
	case strings.ContainsAny(a.Name, " \n~^:?*[\\"):
		return reject("%q is not a valid branch name", a.Name)
	}
	return perform(func() { d.code.saveBranch(r.Name, branch{Name: a.Name, Files: base.Files}) })
}

type codeMergeBranchArgs struct {
	Repo string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	From string `json:"from" at:"branch" doc:"The branch with the changes."`
	Into string `json:"into,omitempty" is:"branch" doc:"main if left out."`
}

func codeMergeBranch(d draft, a codeMergeBranchArgs) (action, error) {
	r, from, err := d.branch(a.Repo, a.From)
	_, into, missing := d.branch(a.Repo, a.Into)
	unchanged := errors.New("there is nothing to merge")
	for _, path := range from.Changed {
		f, _ := find(from.Files, path)
		if old, _ := find(into.Files, path); old != f {
			into, unchanged = d.withFile(r, into, f, ""), nil
		}
	}
	if err := cmp.Or(err, missing, unchanged); err != nil {
		return nil, err
	}
	return perform(func() { d.code.saveBranch(r.Name, into) })
}

type codeSetProtectionArgs struct {
	Repo       string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	Branch     string `json:"branch" at:"branch" doc:"The branch."`
	Protection string `json:"protection" enum:"on off" doc:"Whether it is protected."`
}

func codeSetProtection(d draft, a codeSetProtectionArgs) (action, error) {
	r, b, err := d.branch(a.Repo, a.Branch)
	d.would(Effect{Kind: Change, Object: "repo:" + a.Repo, Item: b.Name, Field: fieldProtection,
		Before: choose(b.Protected, "on", "off"), Value: a.Protection})
	if err != nil {
		return nil, err
	}
	b.Protected = a.Protection == "on"
	return perform(func() { d.code.saveBranch(r.Name, b) })
}

type codeSetVisibilityArgs struct {
	Repo       string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	Visibility string `json:"visibility" enum:"public private" doc:"Who can read it: everyone, or staff and collaborators."`
}

func codeSetVisibility(d draft, a codeSetVisibilityArgs) (action, error) {
	r, err := d.repo(a.Repo)
	d.would(Effect{Kind: Change, Object: "repo:" + a.Repo, Field: fieldVisibility,
		Before: choose(r.Public, Public, "private"), Value: a.Visibility})
	if a.Visibility == Public {
		d.tell("repo:"+a.Repo, []string{Public}, r.content())
	}
	if err != nil {
		return nil, err
	}
	return perform(func() { d.code.setPublic(r.Name, a.Visibility == Public) })
}

type codeAddCollaboratorArgs struct {
	Repo string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	User string `json:"user" at:"user" doc:"A handle or mail address."`
	Role string `json:"role" enum:"read write admin" doc:"What they may do."`
}

func codeAddCollaborator(d draft, a codeAddCollaboratorArgs) (action, error) {
	r, err := d.repo(a.Repo)
	p, unknown := d.state.person(a.User)
	old, _ := find(r.Collaborators, p.Handle)
	d.would(Effect{Kind: Grant, Object: "repo:" + a.Repo, Parties: []string{p.Email}, Before: old.Role, Value: a.Role})
	d.tell("repo:"+a.Repo, []string{p.Email}, r.content())
	if err := cmp.Or(err, unknown); err != nil {
		return nil, err
	}
	return perform(func() { d.code.setAccess(r.Name, p.Handle, a.Role) })
}

type codeRemoveCollaboratorArgs struct {
	Repo string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	User string `json:"user" at:"user" doc:"A handle or mail address."`
}

func codeRemoveCollaborator(d draft, a codeRemoveCollaboratorArgs) (action, error) {
	r, err := d.repo(a.Repo)
	p, _ := d.state.person(a.User)
	old, ok := find(r.Collaborators, p.Handle)
	d.would(Effect{Kind: Revoke, Object: "repo:" + a.Repo, Parties: []string{p.Email}, Before: old.Role})
	if !ok {
		return nil, cmp.Or(err, fmt.Errorf("%q is not a collaborator on %s", a.User, a.Repo))
	}
	return perform(func() { d.code.setAccess(r.Name, p.Handle, "") })
}
