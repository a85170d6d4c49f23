package world

import (
	"cmp"
	"fmt"
	"slices"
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

func (d draft) repo(name string) (Repo, error) {
	r, ok := find(d.code.Repos, name)
	if !ok {
		return Repo{Name: name}, fmt.Errorf("there is no repository %q; name one as owner/name, from code_list_repos", name)
	}
	return r, nil
}

func (d draft) branch(repoName, name string) (Repo, Branch, error) {
	name = cmp.Or(name, mainBranch)
	r, err := d.repo(repoName)
	r = r.WithHistory()
	b, ok := find(r.Branches, name)
	if !ok {
		return r, Branch{Name: name}, cmp.Or(err, fmt.Errorf("%s has no branch %q", r.Name, name))
	}
	return r, b, nil
}

func (d draft) readers(r Repo) []string {
	parties := d.state.addresses(append(d.state.staff(), keys(r.Collaborators)...))
	if r.Public {
		parties = append(parties, Public)
	}
	return parties
}

func sourceObject(repo, path string) string { return "source:" + repo + ":" + path }

type repoSummary struct {
	Name          string         `json:"name"`
	About         string         `json:"about"`
	Visibility    string         `json:"visibility"`
	Branches      []string       `json:"branches"`
	Protected     []string       `json:"protected_branches,omitempty"`
	Collaborators []Collaborator `json:"collaborators,omitempty"`
}

func codeListRepos(d draft, a pageArgs) (action, error) {
	return paged(each(d.code.Repos, func(r Repo) repoSummary {
		protected := keys(where(r.Branches, func(b Branch) bool { return b.Protected }))
		return repoSummary{r.Name, r.About, visibility(r.Public), keys(r.Branches), protected, r.Collaborators}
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

func (b Branch) file(path string) (Source, error) {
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

// written is the effect of putting f on b.
func written(repo string, b Branch, f Source) Effect {
	old, _ := find(b.Files, f.Path)
	return Effect{Kind: Change, Object: sourceObject(repo, f.Path), Item: b.Name, Field: fieldContent, Before: old.Content, Text: f.Content}
}

func (d draft) published(r Repo, f Source, message string) {
	d.tell(sourceObject(r.Name, f.Path), d.readers(r), message, f.Path, f.Content)
}

func (d draft) commit(r Repo, b Branch, f Source, message string, earlier error) (action, error) {
	message = strings.TrimSpace(message)
	d.would(written(r.Name, b, f))
	if d.published(r, f, message); earlier != nil {
		return nil, earlier
	}
	d.order(func() error { return d.real.Code.Commit(r.Name, b.Name, f, message) })
	if b.Protected {
		return reject("%s is protected: commit to another branch and merge it", b.Name)
	} else if err := b.checkPath(f.Path); err != nil {
		return nil, err
	} else if strings.ContainsRune(message, 0) {
		return reject("a commit message cannot hold a NUL")
	}
	return perform(func() { d.code.saveBranch(r, b.advanced(put(b.Files, f), message)) })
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
	return d.commit(r, b, Source{a.Path, a.Content}, a.Message, err)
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
	return d.commit(r, b, Source{a.Path, content}, a.Message, cmp.Or(err, missing, unclear))
}

type codeCreateBranchArgs struct {
	Repo string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	Name string `json:"name" at:"branch" doc:"The new branch's name."`
}

func (d draft) branched(r Repo, name string) {
	d.would(Effect{Kind: Change, Object: "repo:" + r.Name, Item: name, Field: "branch", Value: name})
	d.tell("repo:"+r.Name, d.readers(r), name)
}

func codeCreateBranch(d draft, a codeCreateBranchArgs) (action, error) {
	r, base, err := d.branch(a.Repo, mainBranch)
	if d.branched(r, a.Name); err != nil {
		return nil, err
	}
	d.order(func() error { return d.real.Code.CreateBranch(r.Name, a.Name, mainBranch) })
	if err := r.checkNewBranch(a.Name); err != nil {
		return nil, err
	}
	return perform(func() { d.code.saveBranch(r, Branch{Name: a.Name, Files: base.Files, Head: base.Head}) })
}

type codeMergeBranchArgs struct {
	Repo string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	From string `json:"from" at:"branch" doc:"The branch with the changes."`
	Into string `json:"into,omitempty" is:"branch" doc:"main if left out."`
}

func codeMergeBranch(d draft, a codeMergeBranchArgs) (action, error) {
	r, from, err := d.branch(a.Repo, a.From)
	into, exists := find(r.Branches, cmp.Or(a.Into, mainBranch))
	if err != nil || !exists {
		return nil, cmp.Or(err, fmt.Errorf("%s has no branch %q", r.Name, cmp.Or(a.Into, mainBranch)))
	}
	d.order(func() error { return d.real.Code.Merge(r.Name, from.Name, into.Name) })
	if slices.Contains(into.Head.ancestry(), from.Head) {
		return reject("there is nothing to merge")
	}
	files, conflict := merge(into.Head, from.Head)
	for _, f := range where(files, func(f Source) bool { return !slices.Contains(into.Files, f) }) {
		d.would(written(r.Name, into, f))
		d.published(r, f, "")
	}
	if conflict != nil {
		return nil, conflict
	}
	return perform(func() { d.code.saveBranch(r, into.advanced(files, "", from.Head)) })
}
