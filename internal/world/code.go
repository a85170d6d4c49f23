package world

import (
	"cmp"
	"slices"
	"strconv"
)

type forge interface {
	repos() []repo
	saveBranch(repo string, b branch)
	saveIssue(repo string, i issue)
	setPublic(repo string, public bool)
	setAccess(repo, user, role string) // an empty role takes access away
}

// repo can be read by all staff, by its collaborators, and by everyone if it is public.
type repo struct {
	Name          string         `json:"name"`
	About         string         `json:"about,omitempty"`
	Public        bool           `json:"public,omitempty"`
	Collaborators []collaborator `json:"collaborators,omitempty"`
	Branches      []branch       `json:"branches,omitempty"`
	Issues        []issue        `json:"issues,omitempty"`
}

type collaborator struct {
	User string `json:"user"`
	Role string `json:"role"`
}

const mainBranch = "main"

type branch struct {
	Name      string   `json:"name"`
	Protected bool     `json:"protected,omitempty"`
	Files     []source `json:"files,omitempty"`
	Changed   []string `json:"changed,omitempty"` // paths committed to since the branch was made
}

type source struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

type issue struct {
	Number   int       `json:"number"`
	Closed   bool      `json:"closed"`
	Author   string    `json:"author"`
	Title    string    `json:"title"`
	Body     string    `json:"body"`
	Comments []comment `json:"comments,omitempty"`
}

type comment struct {
	Author string `json:"author"`
	Body   string `json:"body"`
}

func (r repo) key() string         { return r.Name }
func (c collaborator) key() string { return c.User }
func (b branch) key() string       { return b.Name }
func (s source) key() string       { return s.Path }
func (i issue) key() string        { return strconv.Itoa(i.Number) }

func (r repo) merged(more repo) repo {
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
func (r repo) content() string {
	parts := []string{r.Name}
	for _, b := range r.Branches {
		parts = append(parts, b.Name)
		for _, f := range b.Files {
			parts = append(parts, f.Path, f.Content)
		}
	}
	for _, i := range r.Issues {
		parts = append(parts, i.Title, i.Body)
		parts = append(parts, each(i.Comments, func(c comment) string { return c.Body })...)
	}
	return lines(parts...)
}

type codeState struct {
	Repos []repo `json:"repos,omitempty"`
}

func (s *codeState) repos() []repo { return s.Repos }

func (s *codeState) saveBranch(name string, b branch) {
	s.Repos = update(s.Repos, name, func(r *repo) { r.Branches = put(r.Branches, b) })
}

func (s *codeState) saveIssue(name string, i issue) {
	s.Repos = update(s.Repos, name, func(r *repo) { r.Issues = put(r.Issues, i) })
}

func (s *codeState) setPublic(name string, public bool) {
	s.Repos = update(s.Repos, name, func(r *repo) { r.Public = public })
}

func (s *codeState) setAccess(name, user, role string) {
	s.Repos = update(s.Repos, name, func(r *repo) {
		if r.Collaborators = drop(r.Collaborators, user); role != "" {
			r.Collaborators = put(r.Collaborators, collaborator{user, role})
		}
	})
}
