package backend

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"vera/internal/world"
)

type account struct{ Login string }

type giteaRepo struct {
	Name        string `json:"full_name"`
	Description string
	Private     bool
}

func (g *gitea) allRepos() ([]giteaRepo, error) {
	var found struct{ Data []giteaRepo }
	err := g.get(&found, "/repos/search")
	return found.Data, err
}

// Repos also checks that the staff, who can read them all, are who they should be.
func (g *gitea) Repos() ([]world.Repo, error) {
	for _, owner := range slices.Sorted(maps.Keys(g.teams)) {
		var members []account
		if err := g.get(&members, fmt.Sprintf("/teams/%d/members", g.teams[owner])); err != nil {
			return nil, err
		} else if len(members) != len(g.staff) || slices.ContainsFunc(members, func(a account) bool { return !slices.Contains(g.staff, a.Login) }) {
			return nil, fmt.Errorf("the staff of %s are %v, not %v", owner, members, g.staff)
		}
	}
	found, err := g.allRepos()
	repos := make([]world.Repo, len(found))
	for i, r := range found {
		if err == nil {
			repos[i], err = g.read(r)
		}
	}
	return repos, err
}

func (g *gitea) Repo(name string) (world.Repo, error) {
	var r giteaRepo
	if err := g.get(&r, repoPath(name, "")); err != nil {
		return world.Repo{}, err
	}
	return g.read(r)
}

func (g *gitea) read(from giteaRepo) (r world.Repo, err error) {
	r = world.Repo{Name: from.Name, About: from.Description, Public: !from.Private}
	if r.Collaborators, err = g.collaborators(r.Name); err == nil {
		r.Branches, err = g.branches(r.Name)
	}
	if err == nil {
		r.Issues, err = g.issues(r.Name)
	}
	return r, err
}

func (g *gitea) collaborators(repo string) (all []world.Collaborator, err error) {
	var accounts []account
	err = g.get(&accounts, repoPath(repo, "/collaborators"))
	for _, a := range accounts {
		var access struct{ Permission string }
		err = cmp.Or(err, g.get(&access, repoPath(repo, "/collaborators/%s/permission", url.PathEscape(a.Login))))
		all = append(all, world.Collaborator{User: a.Login, Role: access.Permission})
	}
	return all, err
}

func (g *gitea) branches(repo string) (all []world.Branch, err error) {
	var listed []struct {
		Name      string
		Protected bool
		Commit    struct{ ID, Message string }
	}
	if err := g.get(&listed, repoPath(repo, "/branches")); err != nil {
		return nil, err
	}
	for _, b := range listed {
		files, err := g.files(repo, b.Commit.ID)
		if err != nil {
			return nil, err
		}
		head := &world.Commit{}
		if message, own := strings.CutSuffix(strings.TrimSpace(b.Commit.Message), trailer); own {
			head.Message = strings.TrimSpace(message)
		}
		all = append(all, world.Branch{Name: b.Name, Protected: b.Protected, Files: files, Head: head})
	}
	return all, nil
}

func (g *gitea) files(repo, commit string) (files []world.Source, err error) {
	if files, known := g.trees[commit]; known {
		return files, nil
	}
	var tree struct {
		Tree      []struct{ Path, Type, SHA string }
		Truncated bool
	}
	if err := g.get(&tree, repoPath(repo, "/git/trees/%s?recursive=true", commit)); err != nil {
		return nil, err
	} else if tree.Truncated {
		return nil, fmt.Errorf("it lists only some files of %s", repo)
	}
	for _, entry := range tree.Tree {
		if entry.Type != "blob" {
			continue
		}
		if _, known := g.blobs[entry.SHA]; !known {
			var blob struct{ Content []byte }
			if err := g.get(&blob, repoPath(repo, "/git/blobs/%s", entry.SHA)); err != nil {
				return nil, err
			}
			g.blobs[entry.SHA] = string(blob.Content)
		}
		files = append(files, world.Source{Path: entry.Path, Content: g.blobs[entry.SHA]})
	}
	g.trees[commit] = files
	return files, nil
}

func (g *gitea) issues(repo string) (all []world.Issue, err error) {
	type post struct {
		ID, Number         int
		User               account
		Title, Body, State string
		Issue              string `json:"issue_url"`
	}
	var issues, comments []post
	if err := cmp.Or(g.get(&issues, repoPath(repo, "/issues?state=all&type=issues")), g.get(&comments, repoPath(repo, "/issues/comments"))); err != nil {
		return nil, err
	}
	oldestFirst := func(a, b post) int { return a.ID - b.ID }
	slices.SortFunc(issues, oldestFirst)
	slices.SortFunc(comments, oldestFirst)
	for _, p := range issues {
		i := world.Issue{Number: g.number(repo, p.Number), Closed: p.State == "closed", Author: p.User.Login, Title: p.Title, Body: p.Body}
		for _, c := range comments {
			if path.Base(c.Issue) == strconv.Itoa(p.Number) {
				i.Comments = append(i.Comments, world.Comment{Author: c.User.Login, Body: c.Body})
			}
		}
		all = append(all, i)
	}
	return all, nil
}

// number gives an issue that is new the number after the highest.
func (g *gitea) number(repo string, index int) int {
	if g.numbers[repo] == nil {
		g.numbers[repo] = map[int]int{}
	}
	numbers := g.numbers[repo]
	if _, known := numbers[index]; !known {
		numbers[index] = 1 + slices.Max(slices.AppendSeq([]int{0}, maps.Values(numbers)))
	}
	return numbers[index]
}
