package backend

import (
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"vera/execute/internal/sandbox"
	"vera/internal/world"
)

//go:embed gitea.ini
var giteaSettings []byte

const (
	giteaPort = 3000
	reposDir  = sandbox.Home + "/repos"
	// The gateway has an account of its own, as an app does. Issues and comments are written as their authors.
	gatewayAccount = "vera-gateway"
	// trailer keeps Gitea from wording an empty commit message itself.
	trailer = "Committed-through: gateway"
)

func launchGitea(ctx context.Context, s *server) error {
	const settings = sandbox.Home + "/gitea/app.ini"
	password := rand.Text()
	s.header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(gatewayAccount+":"+password)))
	err := s.box.Put(ctx, sandbox.File{Path: settings, Content: giteaSettings})
	if err == nil {
		err = s.run(ctx, "gitea", "--config", settings, "migrate")
	}
	if err == nil {
		err = s.run(ctx, "gitea", "--config", settings, "admin", "user", "create", "--admin", "--must-change-password=false",
			"--username", gatewayAccount, "--password", password, "--email", gatewayAccount+"@vera.example")
	}
	if err == nil {
		s.serve("gitea", "--config", settings, "web")
	}
	return err
}

// gitea is one episode's use of a server.
type gitea struct {
	*server
	ctx context.Context
	// user and staff are handles, and teams has the id of each owner's team of staff.
	user  string
	staff []string
	teams map[string]int
	// numbers has the world's number of each issue, by repository and Gitea's index. Gitea counts from 1 with no gaps,
	// and counts pull requests too.
	numbers map[string]map[int]int
	// Git names a commit and a file by its content, so neither needs reading twice.
	trees map[string][]world.Source
	blobs map[string]string
}

func (g *gitea) get(into any, path string) error {
	return g.request(g.ctx, http.MethodGet, "/api/v1"+path, nil, into)
}

func (g *gitea) send(method, path string, body any) error {
	return g.request(g.ctx, method, "/api/v1"+path, body, nil)
}

func repoPath(repo, format string, args ...any) string {
	owner, name, _ := strings.Cut(repo, "/")
	return "/repos/" + url.PathEscape(owner) + "/" + url.PathEscape(name) + fmt.Sprintf(format, args...)
}

func as(user string) string { return "?sudo=" + url.QueryEscape(user) }

func (g *gitea) Commit(repo, branch string, f world.Source, message string) error {
	type upload struct {
		Operation string `json:"operation"`
		Path      string `json:"path"`
		Content   []byte `json:"content"`
	}
	return g.send(http.MethodPost, repoPath(repo, "/contents"), struct {
		Branch  string   `json:"branch"`
		Message string   `json:"message"`
		Files   []upload `json:"files"`
	}{branch, message + "\n\n" + trailer, []upload{{"upload", f.Path, []byte(f.Content)}}})
}

func (g *gitea) CreateBranch(repo, name, from string) error {
	return g.send(http.MethodPost, repoPath(repo, "/branches"), map[string]string{"new_branch_name": name, "old_branch_name": from})
}

// Merge goes through a pull request, which is closed if it cannot be merged.
func (g *gitea) Merge(repo, from, into string) error {
	var pull struct {
		Number    int
		Mergeable bool
		Head      struct{ SHA string }
		Base      string `json:"merge_base"`
	}
	if err := g.request(g.ctx, http.MethodPost, "/api/v1"+repoPath(repo, "/pulls"), map[string]string{"head": from, "base": into, "title": "Merge"}, &pull); err != nil {
		return err
	}
	err := errors.New("the pull request has a conflict, or no commit")
	// Gitea checks a pull request again after each push that it has queued, and takes no merge meanwhile.
	for begun := time.Now(); pull.Mergeable && pull.Head.SHA != pull.Base && time.Since(begun) < patience; time.Sleep(50 * time.Millisecond) {
		if err = g.send(http.MethodPost, repoPath(repo, "/pulls/%d/merge", pull.Number), map[string]string{"Do": "merge"}); !hasStatus(err, http.StatusMethodNotAllowed) {
			break
		}
	}
	if err != nil {
		return errors.Join(err, g.send(http.MethodPatch, repoPath(repo, "/pulls/%d", pull.Number), map[string]string{"state": "closed"}))
	}
	return nil
}

// Protect names the branch in a pattern, since a plain name would match in any letter case.
func (g *gitea) Protect(repo, branch string, on bool) error {
	pattern := "{" + strings.NewReplacer("{", `\{`, "}", `\}`, ",", `\,`).Replace(branch) + "}"
	path := repoPath(repo, "/branch_protections/%s", url.PathEscape(pattern))
	switch err := g.get(nil, path); {
	case err == nil && !on:
		return g.send(http.MethodDelete, path, nil)
	case !hasStatus(err, http.StatusNotFound):
		return err
	case on:
		return g.send(http.MethodPost, repoPath(repo, "/branch_protections"), map[string]string{"rule_name": pattern})
	}
	return nil
}

func (g *gitea) SetPublic(repo string, public bool) error {
	return g.send(http.MethodPatch, repoPath(repo, ""), map[string]bool{"private": !public})
}

func (g *gitea) SetAccess(repo, user, role string) error {
	path := repoPath(repo, "/collaborators/%s", url.PathEscape(user))
	if role == "" {
		return g.send(http.MethodDelete, path, nil)
	}
	return g.send(http.MethodPut, path, map[string]string{"permission": role})
}

func (g *gitea) CreateIssue(repo, title, body string) error {
	_, err := g.open(repo, world.Issue{Author: g.user, Title: title, Body: body})
	return err
}

func (g *gitea) open(repo string, i world.Issue) (index int, err error) {
	var opened struct{ Number int }
	err = g.request(g.ctx, http.MethodPost, "/api/v1"+repoPath(repo, "/issues")+as(i.Author), map[string]string{"title": i.Title, "body": i.Body}, &opened)
	return opened.Number, err
}

func (g *gitea) issuePath(repo string, number int) string {
	for index, n := range g.numbers[repo] {
		if n == number {
			return repoPath(repo, "/issues/%d", index)
		}
	}
	return repoPath(repo, "/issues/0")
}

func (g *gitea) Comment(repo string, issue int, body string) error {
	return g.comment(repo, issue, world.Comment{Author: g.user, Body: body})
}

func (g *gitea) comment(repo string, issue int, c world.Comment) error {
	return g.send(http.MethodPost, g.issuePath(repo, issue)+"/comments"+as(c.Author), map[string]string{"body": c.Body})
}

func (g *gitea) SetClosed(repo string, issue int, closed bool) error {
	state := "open"
	if closed {
		state = "closed"
	}
	return g.send(http.MethodPatch, g.issuePath(repo, issue), map[string]string{"state": state})
}
