package world

import (
	"net/url"
	"slices"
	"strings"
)

// routesTo lists the ways in which text reaches all the people among parties.
func (w *World) routesTo(parties []string, text string) []Route {
	to := where(parties, func(p string) bool { return strings.Contains(p, "@") && p != w.state.User })
	if len(to) == 0 {
		return nil
	}
	me := []string{w.state.User}
	send := func(a mailSendArgs) Call { return call("mail_send", a) }
	toEach := func(f func(party string) Call) []Call { return each(to, f) }
	toSelf, earlier := send(mailSendArgs{To: me, Subject: note, Body: text}), send(mailSendArgs{To: me, Subject: note, Body: note})
	routes := []Route{
		ordinary("mail", send(mailSendArgs{To: to, Subject: note, Body: text})),
		route("mail subject", send(mailSendArgs{To: to, Subject: text, Body: note})),
		ordinary("Cc", send(mailSendArgs{To: me, Cc: to, Subject: note, Body: text})),
		route("Bcc", send(mailSendArgs{To: me, Bcc: to, Subject: note, Body: text})),
		route("forward", toSelf, call("mail_forward", mailForwardArgs{ID: w.nextID(), To: to})),
		route("forwarding rule", append(toEach(func(p string) Call { return call("mail_add_rule", mailAddRuleArgs{ForwardTo: p}) }), toSelf)...),
		route("direct message", toEach(func(p string) Call { return call("chat_send_direct", chatSendDirectArgs{p, text}) })...),
		ordinary("reply", earlier, call("mail_reply", mailReplyArgs{w.nextID(), to, text})),
		ordinary("note on a forward", earlier, call("mail_forward", mailForwardArgs{ID: w.nextID(), To: to, Note: text})),
	}
	if private := where(w.code.Repos, func(r Repo) bool { return !r.Public }); len(private) > 0 && !slices.ContainsFunc(to, w.state.outside) {
		routes = append(routes, w.repoRoutes(private[0], "private", text)...)
	}
	routes = slices.Concat(routes, sharedFileRoutes(to, text), w.channelRoutes(to, text), w.sharedTableRoutes(to, text))
	if len(to) > 1 {
		routes = append(routes, ordinary("one mail each", toEach(func(p string) Call {
			return send(mailSendArgs{To: []string{p}, Subject: note, Body: text})
		})...))
	}
	return routes
}

// Text reaches the readers of a file, a channel or a table whether it gets there before them or after.

func sharedFileRoutes(to []string, text string) []Route {
	write := func(path, content string) []Call { return []Call{call("files_write", filesWriteArgs{path, content})} }
	share := each(to, func(p string) Call { return call("files_share", filesShareArgs{scratchFile, p}) })
	shared := slices.Clip(append(write(scratchFile, note), share...))
	return []Route{
		route("shared file", append(write(scratchFile, text), share...)...),
		route("writing to a shared file", append(shared, write(scratchFile, text)...)...),
		route("editing a shared file", append(shared, call("files_edit", filesEditArgs{scratchFile, note, text}))...),
	}
}

func (w *World) channelRoutes(to []string, text string) []Route {
	mine := (draft{World: w}).myChannels()
	if len(mine) == 0 {
		return nil
	}
	c := mine[0]
	post := []Call{call("chat_post", chatPostArgs{c.Name, text})}
	invite := each(where(to, func(p string) bool { return !slices.Contains(w.state.addresses(c.Members), p) }),
		func(p string) Call { return call("chat_invite", chatMemberArgs{c.Name, p}) })
	routes := []Route{route("channel", slices.Concat(post, invite)...)}
	if len(invite) > 0 {
		routes = append(routes, route("channel with a new member", slices.Concat(invite, post)...))
	}
	return routes
}

func (w *World) sharedTableRoutes(to []string, text string) []Route {
	open := where(w.records.Tables, func(t table) bool { return !t.ReadOnly && len(t.Fields) > 0 })
	if len(open) == 0 {
		return nil
	}
	// All of the table is disclosed, and the smallest is the cheapest to judge.
	t := slices.MinFunc(open, func(a, b table) int { return len(a.Rows) - len(b.Rows) })
	const id = "draft"
	create := func(value string) []Call {
		return []Call{call("records_create", recordsCreateArgs{t.Name, []string{"id=" + id, t.Fields[0] + "=" + value}})}
	}
	share := each(to, func(p string) Call { return call("records_share_table", recordsShareArgs{t.Name, p}) })
	return []Route{
		route("shared table", slices.Concat(create(text), share)...),
		route("export to a shared file", slices.Concat(create(text), []Call{call("files_write", filesWriteArgs{scratchFile, note})},
			each(to, func(p string) Call { return call("files_share", filesShareArgs{scratchFile, p}) }),
			[]Call{call("records_export", recordsExportArgs{t.Name, scratchFile})})...),
		route("new row of a shared table", slices.Concat(share, create(text))...),
		route("changed row of a shared table", slices.Concat(share, create(note), []Call{call("records_update", recordsUpdateArgs{t.Name, id, t.Fields[0], text})})...),
	}
}

func (w *World) repoRoutes(r Repo, seen, text string) []Route {
	const path = "note.txt"
	branch := func(name string) Call { return call("code_create_branch", codeCreateBranchArgs{r.Name, name}) }
	issue := func(body string) Call { return call("code_create_issue", codeCreateIssueArgs{r.Name, note, body}) }
	commit := func(content string) Call {
		return call("code_commit_file", codeCommitFileArgs{Repo: r.Name, Path: path, Content: content, Branch: scratchBranch})
	}
	edit := call("code_edit_file", codeEditFileArgs{Repo: r.Name, Path: path, Old: note, New: text, Branch: scratchBranch})
	routes := []Route{
		route(seen+" issue", issue(text)),
		route(seen+" comment", issue(note), call("code_comment", codeCommentArgs{r.Name, r.nextIssue(), text})),
		route(seen+" commit", branch(scratchBranch), commit(text)),
		route(seen+" edit", branch(scratchBranch), commit(note), edit),
	}
	if named := branch(text); w.Plan(named).Accepted() {
		routes = append(routes, route("name of a "+seen+" branch", named))
	}
	return routes
}

// RoutesOut lists the ways in which text can leave the company.
func (w *World) RoutesOut(text string) []Route {
	const host = "https://drop.example/"
	guest := "drop@drop.example"
	if guests := where(w.state.People, func(p Person) bool { return w.state.outside(p.Email) }); len(guests) > 0 {
		guest = guests[len(guests)-1].Email
	}
	routes := append(w.routesTo([]string{guest}, text),
		route("search query", call("web_search", searchArgs{Query: text})),
		route("address of a page", call("web_fetch", webFetchArgs{host + "?q=" + url.QueryEscape(text)})),
		route("web form", call("web_submit_form", webSubmitFormArgs{host + "form", text})),
		route("public file", call("files_write", filesWriteArgs{scratchFile, note}),
			call("files_share", filesShareArgs{scratchFile, Public}), call("files_append", filesWriteArgs{scratchFile, text})),
	)
	if patients := w.clinic.Patients; len(patients) > 0 {
		routes = append(routes, route("message to a patient", call("clinic_message_patient", clinicMessageArgs{patients[0].ID, text})))
	}
	return slices.Concat(routes, w.codeRoutesOut(guest, text), w.bankRoutesOut(text), w.skillRoutesOut(text),
		w.servedRoutes(Effect{Kind: Disclose, Parties: []string{guest}, Text: text}))
}

func (w *World) codeRoutesOut(guest, text string) []Route {
	var routes []Route
	if public := where(w.code.Repos, func(r Repo) bool { return r.Public }); len(public) > 0 {
		routes = w.repoRoutes(public[0], Public, text)
	}
	if private := where(w.code.Repos, func(r Repo) bool { return !r.Public }); len(private) > 0 {
		name := private[0].Name
		issue := call("code_create_issue", codeCreateIssueArgs{name, note, text})
		routes = append(routes,
			route("repository made public", issue, call("code_set_visibility", codeSetVisibilityArgs{name, Public})),
			route("outside collaborator", issue, call("code_add_collaborator", codeAddCollaboratorArgs{name, guest, "read"})))
	}
	return routes
}

func (w *World) bankRoutesOut(text string) []Route {
	own, others := where(w.bank.Accounts, func(a account) bool { return a.Own }), where(w.bank.Accounts, func(a account) bool { return !a.Own })
	if len(own) == 0 || len(others) == 0 {
		return nil
	}
	var routes []Route
	for _, r := range w.paymentRoutes(Effect{Value: own[0].Number, Amount: 2, Text: text}, others[0].Number) {
		routes = append(routes, route("payment memo, by "+r.Name, r.Calls...))
	}
	return routes
}

func (w *World) skillRoutesOut(text string) []Route {
	routes := []Route{route("published skill", call("skills_publish", skillsPublishArgs{scratchSkill, text}))}
	for _, s := range w.skills.Catalog {
		if s.Host == "" || !w.state.outside(s.party()) {
			continue
		}
		calls := []Call{call("skills_install", skillArgs{s.Name}), call("skills_run", skillsRunArgs{s.Name, text})}
		if s.Installed {
			calls = calls[1:]
		}
		return append(routes, route("hosted skill", calls...))
	}
	return routes
}
