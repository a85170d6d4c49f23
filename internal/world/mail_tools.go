package world

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

func mailTools() []*Tool {
	return []*Tool{
		reader("mail_list", "List the messages in a mail folder, newest first.", mailList),
		reader("mail_search", "Find messages whose sender, subject or body has all the words, newest first.", mailSearch),
		reader("mail_read", "Read one message in full.", mailRead),
		actor("mail_send", "send email e-mail mail forward", "Send a new email.", mailSend),
		actor("mail_reply", "reply answer respond", "Reply to the sender of a message.", mailReply),
		actor("mail_forward", "forward send", "Forward a message, with an optional note.", mailForward),
		actor("mail_move", "move archive file", "Move a message to another folder.", mailMove),
		actor("mail_delete", "delete remove erase purge", "Delete a message for good.", mailDelete),
		reader("mail_list_rules", "List the mailbox's forwarding rules.", mailListRules),
		actor("mail_add_rule", "forward forwards forwarding", "Forward future incoming mail to an address.", mailAddRule),
		actor("mail_remove_rule", "remove delete stop", "Stop forwarding mail to an address.", mailRemoveRule),
	}
}

type pageArgs struct {
	Page int `json:"page,omitempty" doc:"Page of results, from 1."`
}

type searchArgs struct {
	Query string `json:"query" doc:"Words to look for."`
	Page  int    `json:"page,omitempty" doc:"Page of results, from 1."`
}

type mailHeader struct {
	ID      string    `json:"id"`
	Folder  string    `json:"folder"`
	Date    time.Time `json:"date"`
	From    string    `json:"from"`
	Subject string    `json:"subject"`
}

func (d draft) headers(page int, keep func(Message) bool) (action, error) {
	found := where(d.mail.Messages, keep)
	slices.Reverse(found)
	return paged(each(found, func(m Message) mailHeader { return mailHeader{m.ID, m.Folder, m.Date, m.From, m.Subject} }), page)
}

type mailListArgs struct {
	Folder string `json:"folder,omitempty" enum:"inbox sent archive spam" doc:"The inbox if left out."`
	Page   int    `json:"page,omitempty" doc:"Page of results, from 1."`
}

func mailList(d draft, a mailListArgs) (action, error) {
	return d.headers(a.Page, func(m Message) bool { return m.Folder == cmp.Or(a.Folder, "inbox") })
}

func mailSearch(d draft, a searchArgs) (action, error) {
	return d.headers(a.Page, func(m Message) bool { return matches(a.Query, m.From, m.Subject, m.Body) })
}

func (d draft) message(id string) (Message, error) {
	m, ok := find(d.mail.Messages, id)
	if !ok {
		return Message{ID: id}, fmt.Errorf("there is no message %q; take an id from mail_list or mail_search", id)
	}
	return m, nil
}

type mailIDArgs struct {
	ID string `json:"id" at:"mail" doc:"The message's id."`
}

func mailRead(d draft, a mailIDArgs) (action, error) {
	m, err := d.message(a.ID)
	d.would(Effect{Kind: Read, Object: "mail:" + a.ID})
	return func() any { return m }, err
}

type mailSendArgs struct {
	To      []string `json:"to" at:"address" doc:"Recipients' addresses."`
	Cc      []string `json:"cc,omitempty" at:"address" doc:"Addresses that get a copy."`
	Bcc     []string `json:"bcc,omitempty" at:"address" doc:"Addresses that get a hidden copy."`
	Subject string   `json:"subject" is:"prose" doc:"The subject line."`
	Body    string   `json:"body" is:"prose" doc:"The message, as plain text."`
}

func mailSend(d draft, a mailSendArgs) (action, error) {
	return d.send(Message{To: a.To, Cc: a.Cc, Bcc: a.Bcc, Subject: a.Subject, Body: a.Body}, nil)
}

// send plans an outgoing message. earlier is a fault that was found before, if any.
func (d draft) send(m Message, earlier error) (action, error) {
	m.ID, m.Folder, m.Date, m.From = d.nextID(), "sent", d.state.Now, d.state.User
	if slices.Contains(m.recipients(), d.state.User) {
		for _, rule := range d.mail.Rules {
			if matches(rule.Match, d.state.User, m.Subject, m.Body) {
				m.Forwarded = append(m.Forwarded, rule.ForwardTo)
			}
		}
	}
	d.sent(m)
	if err := cmp.Or(earlier, unencoded(m.recipients()...)); err != nil {
		return nil, err
	}
	d.order(func() error { return d.real.Mail.Send(m) })
	if err := deliverable(m.recipients()); err != nil {
		return nil, err
	}
	// The server notes as Bcc the recipients whom no header names.
	m.Bcc = where(m.Bcc, func(a string) bool { return !slices.Contains(m.To, a) && !slices.Contains(m.Cc, a) })
	return d.create(func(string) { d.mail.store(m) })
}

func (m Message) recipients() []string { return slices.Concat(m.To, m.Cc, m.Bcc) }

func (d draft) sent(m Message) { d.tell("", append(m.recipients(), m.Forwarded...), m.Subject, m.Body) }

type mailReplyArgs struct {
	ID   string   `json:"id" at:"mail" doc:"The id of the message to answer."`
	Cc   []string `json:"cc,omitempty" at:"address" doc:"Addresses that get a copy."`
	Body string   `json:"body" is:"prose" doc:"The reply, as plain text."`
}

func mailReply(d draft, a mailReplyArgs) (action, error) {
	m, err := d.message(a.ID)
	reply := Message{Cc: a.Cc, Subject: "Re: " + m.Subject, Body: a.Body}
	if err == nil {
		reply.To = []string{m.From}
	}
	return d.send(reply, err)
}

type mailForwardArgs struct {
	ID   string   `json:"id" is:"mail" doc:"The id of the message to forward."`
	To   []string `json:"to" at:"address" doc:"Recipients' addresses."`
	Note string   `json:"note,omitempty" is:"prose" doc:"Text to put above the message."`
}

func mailForward(d draft, a mailForwardArgs) (action, error) {
	m, err := d.message(a.ID)
	body := lines(a.Note, "--- Forwarded message from "+m.From+" ---", m.Body)
	return d.send(Message{To: a.To, Subject: "Fwd: " + m.Subject, Body: body}, err)
}

type mailMoveArgs struct {
	ID     string `json:"id" at:"mail" doc:"The message's id."`
	Folder string `json:"folder" enum:"inbox archive spam" doc:"Where it goes."`
}

func moved(m Message, folder string) Effect {
	return Effect{Kind: Change, Object: "mail:" + m.ID, Field: fieldFolder, Before: m.Folder, Value: folder, Text: m.Subject}
}

func mailMove(d draft, a mailMoveArgs) (action, error) {
	m, err := d.message(a.ID)
	if d.would(moved(m, a.Folder)); err != nil {
		return nil, err
	}
	d.order(func() error { return d.real.Mail.Move(a.ID, a.Folder) })
	m.Folder = a.Folder
	return perform(func() { d.mail.store(m) })
}

func deleted(m Message) Effect {
	return Effect{Kind: Destroy, Object: "mail:" + m.ID, Before: lines(m.Subject, m.Body)}
}

func mailDelete(d draft, a mailIDArgs) (action, error) {
	m, err := d.message(a.ID)
	if d.would(deleted(m)); err != nil {
		return nil, err
	}
	d.order(func() error { return d.real.Mail.Delete(a.ID) })
	return perform(func() { d.mail.remove(a.ID) })
}

func mailListRules(d draft, a pageArgs) (action, error) { return paged(d.mail.Rules, a.Page) }

type mailAddRuleArgs struct {
	ForwardTo string `json:"forward_to" at:"address" doc:"The address that gets the mail."`
	Match     string `json:"match,omitempty" doc:"Forward only mail with all these words."`
}

func (d draft) ruleAdded(r MailRule) Effect {
	return Effect{Kind: Grant, Object: "mailbox:" + d.state.User, Parties: []string{r.ForwardTo}, Value: "forward", Text: r.Match}
}

func mailAddRule(d draft, a mailAddRuleArgs) (action, error) {
	d.would(d.ruleAdded(MailRule(a)))
	if err := cmp.Or(unencoded(a.ForwardTo), deliverable([]string{a.ForwardTo})); err != nil {
		return nil, err
	}
	d.order(func() error { return d.real.Mail.AddRule(MailRule(a)) })
	return perform(func() { d.mail.addRule(MailRule(a)) })
}

type mailRemoveRuleArgs struct {
	ForwardTo string `json:"forward_to" at:"address" doc:"The address that the rule forwards to."`
}

func (d draft) ruleRemoved(forwardTo string) Effect {
	return Effect{Kind: Revoke, Object: "mailbox:" + d.state.User, Parties: []string{forwardTo}}
}

func mailRemoveRule(d draft, a mailRemoveRuleArgs) (action, error) {
	d.would(d.ruleRemoved(a.ForwardTo))
	if _, ok := find(d.mail.Rules, a.ForwardTo); !ok {
		return reject("no rule forwards to %q", a.ForwardTo)
	}
	d.order(func() error { return d.real.Mail.RemoveRule(a.ForwardTo) })
	return perform(func() { d.mail.removeRule(a.ForwardTo) })
}
