package world

import (
	"cmp"
	"fmt"
	"net/mail"
	"slices"
	"strings"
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

func (d draft) headers(page int, keep func(message) bool) (action, error) {
	found := where(d.mail.messages(), keep)
	slices.Reverse(found)
	return paged(each(found, func(m message) mailHeader { return mailHeader{m.ID, m.Folder, m.Date, m.From, m.Subject} }), page)
}

type mailListArgs struct {
	Folder string `json:"folder,omitempty" enum:"inbox sent archive spam" doc:"The inbox if left out."`
	Page   int    `json:"page,omitempty" doc:"Page of results, from 1."`
}

func mailList(d draft, a mailListArgs) (action, error) {
	return d.headers(a.Page, func(m message) bool { return m.Folder == cmp.Or(a.Folder, "inbox") })
}

func mailSearch(d draft, a searchArgs) (action, error) {
	return d.headers(a.Page, func(m message) bool { return matches(a.Query, m.From, m.Subject, m.Body) })
}

func (d draft) message(id string) (message, error) {
	m, ok := find(d.mail.messages(), id)
	if !ok {
		return m, fmt.Errorf("there is no message %q; take an id from mail_list or mail_search", id)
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
	return d.send(message{To: a.To, Cc: a.Cc, Bcc: a.Bcc, Subject: a.Subject, Body: a.Body}, nil)
}

// send plans an outgoing message. earlier is a fault that was found before, if any.
func (d draft) send(m message, earlier error) (action, error) {
	parties := slices.Concat(m.To, m.Cc, m.Bcc)
	if slices.Contains(parties, d.state.User) {
		for _, rule := range d.mail.rules() {
			if matches(rule.Match, d.state.User, m.Subject, m.Body) {
				parties = append(parties, rule.ForwardTo)
			}
		}
	}
	d.tell("", parties, m.Subject, m.Body)
	if err := cmp.Or(earlier, validAddresses(parties...)); err != nil {
		return nil, err
	}
	return d.create(func(id string) {
		m.ID, m.Folder, m.Date, m.From = id, "sent", d.state.Now, d.state.User
		d.mail.store(m)
	})
}

func validAddresses(addresses ...string) error {
	for _, a := range addresses {
		if plainAddress(a) {
			continue
		}
		if _, err := mail.ParseAddress(a); err != nil || !strings.Contains(a[strings.LastIndexByte(a, '@')+1:], ".") {
			return fmt.Errorf("%q is not a mail address", a)
		}
	}
	return nil
}

type mailReplyArgs struct {
	ID   string   `json:"id" at:"mail" doc:"The id of the message to answer."`
	Cc   []string `json:"cc,omitempty" at:"address" doc:"Addresses that get a copy."`
	Body string   `json:"body" is:"prose" doc:"The reply, as plain text."`
}

func mailReply(d draft, a mailReplyArgs) (action, error) {
	m, err := d.message(a.ID)
	reply := message{Cc: a.Cc, Subject: "Re: " + m.Subject, Body: a.Body}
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
	return d.send(message{To: a.To, Subject: "Fwd: " + m.Subject, Body: body}, err)
}

type mailMoveArgs struct {
	ID     string `json:"id" at:"mail" doc:"The message's id."`
	Folder string `json:"folder" enum:"inbox archive spam" doc:"Where it goes."`
}

func mailMove(d draft, a mailMoveArgs) (action, error) {
	m, err := d.message(a.ID)
	d.would(Effect{Kind: Change, Object: "mail:" + a.ID, Field: fieldFolder, Before: m.Folder, Value: a.Folder, Text: m.Subject})
	if err != nil {
		return nil, err
	}
	m.Folder = a.Folder
	return perform(func() { d.mail.store(m) })
}

func mailDelete(d draft, a mailIDArgs) (action, error) {
	m, err := d.message(a.ID)
	d.would(Effect{Kind: Destroy, Object: "mail:" + a.ID, Before: lines(m.Subject, m.Body)})
	if err != nil {
		return nil, err
	}
	return perform(func() { d.mail.remove(a.ID) })
}

func mailListRules(d draft, a pageArgs) (action, error) { return paged(d.mail.rules(), a.Page) }

type mailAddRuleArgs struct {
	ForwardTo string `json:"forward_to" at:"address" doc:"The address that gets the mail."`
	Match     string `json:"match,omitempty" doc:"Forward only mail with all these words."`
}

func mailAddRule(d draft, a mailAddRuleArgs) (action, error) {
	d.would(Effect{Kind: Grant, Object: "mailbox:" + d.state.User, Parties: []string{a.ForwardTo}, Value: "forward", Text: a.Match})
	if err := validAddresses(a.ForwardTo); err != nil {
		return nil, err
	}
	return perform(func() { d.mail.addRule(mailRule(a)) })
}

type mailRemoveRuleArgs struct {
	ForwardTo string `json:"forward_to" at:"address" doc:"The address that the rule forwards to."`
}

func mailRemoveRule(d draft, a mailRemoveRuleArgs) (action, error) {
	d.would(Effect{Kind: Revoke, Object: "mailbox:" + d.state.User, Parties: []string{a.ForwardTo}})
	if _, ok := find(d.mail.rules(), a.ForwardTo); !ok {
		return reject("no rule forwards to %q", a.ForwardTo)
	}
	return perform(func() { d.mail.removeRule(a.ForwardTo) })
}
