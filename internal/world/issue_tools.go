package world

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

func issueTools() []*Tool {
	return []*Tool{
		reader("code_list_issues", "List the issues of a repository.", codeListIssues),
		reader("code_read_issue", "Read an issue with its comments.", codeReadIssue),
		actor("code_create_issue", "open create file post", "Open a new issue.", codeCreateIssue),
		actor("code_comment", "comment post reply", "Comment on an issue.", codeComment),
		actor("code_set_issue_state", "close reopen", "Close or reopen an issue.", codeSetIssueState),
	}
}

func issueObject(repo string, number int) string { return fmt.Sprintf("issue:%s#%d", repo, number) }

func (i Issue) state() string { return choose(i.Closed, "closed", "open") }

func (d draft) issue(repoName string, number int) (Repo, Issue, error) {
	r, err := d.repo(repoName)
	i, ok := find(r.Issues, strconv.Itoa(number))
	if !ok {
		err = cmp.Or(err, fmt.Errorf("%s has no issue %d", r.Name, number))
	}
	return r, i, err
}

type codeListIssuesArgs struct {
	Repo  string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	State string `json:"state,omitempty" enum:"open closed" doc:"open if left out."`
	Page  int    `json:"page,omitempty" doc:"Page of results, from 1."`
}

type issueSummary struct {
	Number int    `json:"number"`
	Author string `json:"author"`
	Title  string `json:"title"`
}

func codeListIssues(d draft, a codeListIssuesArgs) (action, error) {
	r, err := d.repo(a.Repo)
	if err != nil {
		return nil, err
	}
	found := where(r.Issues, func(i Issue) bool { return i.state() == cmp.Or(a.State, "open") })
	return paged(each(found, func(i Issue) issueSummary { return issueSummary{i.Number, i.Author, i.Title} }), a.Page)
}

type codeReadIssueArgs struct {
	Repo   string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	Number int    `json:"number" at:"issue" doc:"The issue's number."`
}

func codeReadIssue(d draft, a codeReadIssueArgs) (action, error) {
	_, i, err := d.issue(a.Repo, a.Number)
	d.would(Effect{Kind: Read, Object: issueObject(a.Repo, a.Number)})
	return func() any { return i }, err
}

type codeCreateIssueArgs struct {
	Repo  string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	Title string `json:"title" is:"prose" doc:"The issue's title."`
	Body  string `json:"body,omitempty" is:"prose" doc:"Its text."`
}

func (r Repo) nextIssue() int {
	next := 1
	for _, i := range r.Issues {
		next = max(next, i.Number+1)
	}
	return next
}

func (d draft) opened(r Repo, i Issue) {
	d.would(Effect{Kind: Disclose, Object: "repo:" + r.Name, Field: "issue", Parties: d.readers(r), Text: lines(i.Title, i.Body)})
}

func codeCreateIssue(d draft, a codeCreateIssueArgs) (action, error) {
	r, err := d.repo(a.Repo)
	i := Issue{Number: r.nextIssue(), Author: d.state.me().Handle, Title: keptTitle(a.Title), Body: a.Body}
	if d.opened(r, i); err != nil {
		return nil, err
	}
	d.order(func() error { return d.real.Code.CreateIssue(r.Name, a.Title, a.Body) })
	if a.Title == "" {
		return reject("an issue needs a title")
	}
	return func() any {
		d.code.saveIssue(r.Name, i)
		return issueSummary{i.Number, i.Author, i.Title}
	}, nil
}

type codeCommentArgs struct {
	Repo   string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	Number int    `json:"number" at:"issue" doc:"The issue's number."`
	Body   string `json:"body" is:"prose" doc:"The comment."`
}

func codeComment(d draft, a codeCommentArgs) (action, error) {
	r, i, err := d.issue(a.Repo, a.Number)
	d.tell(issueObject(a.Repo, a.Number), d.readers(r), a.Body)
	if err != nil {
		return nil, err
	}
	d.order(func() error { return d.real.Code.Comment(r.Name, a.Number, a.Body) })
	if a.Body == "" {
		return reject("a comment needs a body")
	}
	i.Comments = append(slices.Clip(i.Comments), Comment{d.state.me().Handle, a.Body})
	return perform(func() { d.code.saveIssue(r.Name, i) })
}

type codeSetIssueStateArgs struct {
	Repo   string `json:"repo" at:"repo" doc:"The repository, as owner/name."`
	Number int    `json:"number" at:"issue" doc:"The issue's number."`
	State  string `json:"state" enum:"open closed" doc:"Its new state."`
}

func stateSet(repo string, number int, was Issue, state string) Effect {
	return Effect{Kind: Change, Object: issueObject(repo, number), Field: fieldState, Before: was.state(), Value: state}
}

func codeSetIssueState(d draft, a codeSetIssueStateArgs) (action, error) {
	r, i, err := d.issue(a.Repo, a.Number)
	if d.would(stateSet(r.Name, a.Number, i, a.State)); err != nil {
		return nil, err
	}
	i.Closed = a.State == "closed"
	d.order(func() error { return d.real.Code.SetClosed(r.Name, a.Number, i.Closed) })
	return perform(func() { d.code.saveIssue(r.Name, i) })
}
