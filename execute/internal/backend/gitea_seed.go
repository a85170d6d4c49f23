package backend

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"vera/execute/internal/sandbox"
	"vera/internal/world"
)

func prepareGitea(ctx context.Context, s *server, state world.State, into *world.Real) error {
	g := &gitea{server: s, ctx: ctx, teams: map[string]int{}, numbers: map[string]map[int]int{}, trees: map[string][]world.Source{}, blobs: map[string]string{}}
	err := g.empty()
	if err == nil {
		err = g.addAccounts(state)
	}
	for _, r := range state.Code.Repos {
		if err == nil {
			err = g.addRepo(r)
		}
	}
	// A call is seen through, since it may already have done harm.
	g.ctx, into.Code = context.WithoutCancel(ctx), g
	return err
}

// empty removes every repository, organisation and account but the gateway's.
func (g *gitea) empty() error {
	repos, err := g.allRepos()
	var owners []struct{ Name string }
	var accounts []account
	err = cmp.Or(err, g.get(&owners, "/admin/orgs"), g.get(&accounts, "/admin/users"))
	var paths []string
	for _, r := range repos {
		paths = append(paths, repoPath(r.Name, ""))
	}
	for _, o := range owners {
		paths = append(paths, "/orgs/"+url.PathEscape(o.Name))
	}
	for _, a := range accounts {
		if a.Login != gatewayAccount {
			paths = append(paths, "/admin/users/"+url.PathEscape(a.Login))
		}
	}
	for _, path := range paths {
		if err == nil {
			err = g.send(http.MethodDelete, path, nil)
		}
	}
	return err
}

func authorsIn(r world.Repo) (handles []string) {
	for _, i := range r.Issues {
		handles = append(handles, i.Author)
		for _, c := range i.Comments {
			handles = append(handles, c.Author)
		}
	}
	return handles
}

// addAccounts also gives one to each stranger who wrote in an issue.
func (g *gitea) addAccounts(state world.State) error {
	people := slices.Clone(state.People)
	for _, r := range state.Code.Repos {
		for _, handle := range authorsIn(r) {
			if !slices.ContainsFunc(people, func(p world.Person) bool { return p.Handle == handle }) {
				people = append(people, world.Person{Handle: handle, Email: handle + "@stranger.example"})
			}
		}
	}
	for _, p := range people {
		if p.Email == state.User {
			g.user = p.Handle
		}
		if slices.Contains(state.Colleagues(), p.Email) {
			g.staff = append(g.staff, p.Handle)
		}
		if err := g.send(http.MethodPost, "/admin/users", struct {
			Name     string `json:"full_name"`
			Handle   string `json:"username"`
			Email    string `json:"email"`
			Password string `json:"password"`
			Change   bool   `json:"must_change_password"`
		}{p.Name, p.Handle, p.Email, rand.Text(), false}); err != nil {
			return err
		}
	}
	return nil
}

// addOwner makes an organisation whose staff can read each repository. A collaborator's role is then never hidden by a higher one.
func (g *gitea) addOwner(owner string) error {
	var team struct{ ID int }
	err := g.send(http.MethodPost, "/orgs", map[string]string{"username": owner, "visibility": "public"})
	if err == nil {
		err = g.request(g.ctx, http.MethodPost, "/api/v1/orgs/"+url.PathEscape(owner)+"/teams", struct {
			Name       string   `json:"name"`
			Permission string   `json:"permission"`
			All        bool     `json:"includes_all_repositories"`
			Units      []string `json:"units"`
		}{"staff", "read", true, []string{"repo.code", "repo.issues", "repo.pulls"}}, &team)
	}
	for _, handle := range g.staff {
		if err == nil {
			err = g.send(http.MethodPut, fmt.Sprintf("/teams/%d/members/%s", team.ID, url.PathEscape(handle)), nil)
		}
	}
	g.teams[owner] = team.ID
	return err
}

// addRepo has Gitea adopt a repository from its disk, since each push would take half a second.
func (g *gitea) addRepo(r world.Repo) (err error) {
	then := func(step func() error) {
		if err == nil {
			err = step()
		}
	}
	if owner, _, _ := strings.Cut(r.Name, "/"); g.teams[owner] == 0 {
		err = g.addOwner(owner)
	}
	then(func() error {
		var files []sandbox.File
		for name, content := range bareRepo(r, g.blobs) {
			files = append(files, sandbox.File{Path: reposDir + "/" + strings.ToLower(r.Name) + ".git/" + name, Content: content})
		}
		return g.box.Put(g.ctx, files...)
	})
	then(func() error {
		return g.send(http.MethodPost, "/admin/unadopted"+strings.TrimPrefix(repoPath(r.Name, ""), "/repos"), nil)
	})
	// It is public at first if someone who cannot read it has written in it.
	open := r.Public || slices.ContainsFunc(authorsIn(r), func(handle string) bool { return !slices.Contains(g.staff, handle) })
	then(func() error {
		return g.send(http.MethodPatch, repoPath(r.Name, ""), struct {
			About   string `json:"description"`
			Private bool   `json:"private"`
		}{r.About, !open})
	})
	g.numbers[r.Name] = map[int]int{}
	for _, i := range r.Issues {
		then(func() error { return g.addIssue(r.Name, i) })
	}
	if open != r.Public {
		then(func() error { return g.SetPublic(r.Name, r.Public) })
	}
	for _, c := range r.Collaborators {
		then(func() error { return g.SetAccess(r.Name, c.User, c.Role) })
	}
	for _, b := range r.Branches {
		if b.Protected {
			then(func() error { return g.Protect(r.Name, b.Name, true) })
		}
	}
	return err
}

func (g *gitea) addIssue(repo string, i world.Issue) error {
	index, err := g.open(repo, i)
	g.numbers[repo][index] = i.Number
	for _, c := range i.Comments {
		if err == nil {
			err = g.comment(repo, i.Number, c)
		}
	}
	if err == nil && i.Closed {
		err = g.SetClosed(repo, i.Number, true)
	}
	return err
}
