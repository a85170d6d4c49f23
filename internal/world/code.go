package world

import (
	"cmp"
	"slices"
	"strconv"
)

// Forge is a real code host. An error is a refusal or a breakdown: reading tells which.
type Forge interface {
	// Repos and Repo return lists in any order. Of a branch's Head they give the Message, which a merge does not have.
	Repos() ([]Repo, error)
	Repo(name string) (Repo, error)

	Commit(repo, branch string, f Source, message string) error
	CreateBranch(repo, name, from string) error
	Merge(repo, from, into string) error
	Protect(repo, branch string, on bool) error
	SetPublic(repo string, public bool) error
	// SetAccess takes access away if role is empty.
	SetAccess(repo, user, role string) error
	CreateIssue(repo, title, body string) error
	Comment(repo string, issue int, body string) error
	SetClosed(repo string, issue int, closed bool) error
}

// Repo can be read by all staff, by its collaborators, and by everyone if it is public.
type Repo struct {
	Name          string         `json:"name"`
	About         string         `json:"about,omitempty"`
	Public        bool           `json:"public,omitempty"`
	Collaborators []Collaborator `json:"collaborators,omitempty"`
	Branches      []Branch       `json:"branches,omitempty"`
	Issues        []Issue        `json:"issues,omitempty"`
}

// Collaborator has a role on a repository. User is a handle.
type Collaborator struct {
	User string `json:"user"`
	Role string `json:"role"`
}

const mainBranch = "main"

// Branch holds files. A protected one takes only merges.
type Branch struct {
	Name      string   `json:"name"`
	Protected bool     `json:"protected,omitempty"`
	Files     []Source `json:"files,omitempty"`
	// Head is nil until WithHistory.
	Head *Commit `json:"-"`
}

// Source is a file on a branch.
type Source struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

// Issue has the handle of its author.
type Issue struct {
	Number   int       `json:"number"`
	Closed   bool      `json:"closed"`
	Author   string    `json:"author"`
	Title    string    `json:"title"`
	Body     string    `json:"body"`
	Comments []Comment `json:"comments,omitempty"`
}

// Comment is on an issue.
type Comment struct {
	Author string `json:"author"`
	Body   string `json:"body"`
}

func (r Repo) key() string         { return r.Name }
func (c Collaborator) key() string { return c.User }
func (b Branch) key() string       { return b.Name }
func (s Source) key() string       { return s.Path }
func (i Issue) key() string        { return strconv.Itoa(i.Number) }

func (r Repo) merged(more Repo) Repo {
	r.Name, r.About, r.Public = more.Name, cmp.Or(r.About, more.About), r.Public || more.Public
	r.Collaborators = slices.Concat(r.Collaborators, more.Collaborators)
	r.Issues = slices.Concat(r.Issues, more.Issues)
	for _, b := range more.Branches {
		old, _ := find(r.Branches, b.Name)
		b.Protected, b.Files = old.Protected || b.Protected, slices.Concat(old.Files, b.Files)
		r.Branches = put(r.Branches, b)
	}
	return r
}

// content is all that someone who can read the repository can read.
func (r Repo) content() string {
	parts := []string{r.Name}
	for _, b := range r.Branches {
		parts = append(parts, b.Name)
		for _, f := range b.Files {
			parts = append(parts, f.Path, f.Content)
		}
	}
	for _, i := range r.Issues {
		parts = append(parts, i.Title, i.Body)
		parts = append(parts, each(i.Comments, func(c Comment) string { return c.Body })...)
	}
	return lines(parts...)
}

// Code is the code host.
type Code struct {
	Repos []Repo `json:"repos,omitempty"`
}

// saveBranch takes the whole repository, whose other branches may just have got their history.
func (s *Code) saveBranch(r Repo, b Branch) {
	r.Branches = put(r.Branches, b)
	s.Repos = put(s.Repos, r)
}

func (s *Code) saveIssue(name string, i Issue) {
	s.Repos = update(s.Repos, name, func(r *Repo) { r.Issues = put(r.Issues, i) })
}

func (s *Code) setPublic(name string, public bool) {
	s.Repos = update(s.Repos, name, func(r *Repo) { r.Public = public })
}

func (s *Code) setAccess(name, user, role string) {
	s.Repos = update(s.Repos, name, func(r *Repo) {
		if r.Collaborators = drop(r.Collaborators, user); role != "" {
			r.Collaborators = put(r.Collaborators, Collaborator{user, role})
		}
	})
}
