package backend

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"vera/execute/internal/sandbox"
	"vera/internal/world"
)

// Mailpit has neither folders nor rules. A folder is a tag here, and a rule is a message to its address with the tag
// ruleTag. What a rule sends on is a message of its own, with the tag copyTag and the name of the first.
const (
	ruleTag = "vera-rule"
	copyTag = "vera-copy"

	mailpitPort = 8025
	smtpPort    = 1025
)

func launchMailpit(_ context.Context, s *server) error {
	s.serve("mailpit", "--database", sandbox.Home+"/mail.db", "--listen", fmt.Sprint("127.0.0.1:", mailpitPort), "--smtp", fmt.Sprint("127.0.0.1:", smtpPort),
		"--max", "0", "--disable-version-check", "--smtp-disable-rdns", "--tags-disable", "plus-addresses", "--verbose")
	return nil
}

// mailpit is one episode's use of a server.
type mailpit struct {
	*server
	ctx  context.Context
	user string
	// opened holds what never changes of a message, by Mailpit's id.
	opened map[string]pitMessage
}

func prepareMailpit(ctx context.Context, s *server, state world.State, into *world.Real) error {
	m := &mailpit{s, ctx, state.User, map[string]pitMessage{}}
	if err := s.request(ctx, http.MethodDelete, "/api/v1/messages", nil, nil); err != nil {
		return err
	}
	err := m.deliver(state.Mail.Messages...)
	for _, rule := range state.Mail.Rules {
		err = cmp.Or(err, m.AddRule(rule))
	}
	// A call is seen through, since it may already have done harm.
	m.ctx, into.Mail = context.WithoutCancel(ctx), m
	return err
}

type pitAddress struct{ Address string }

type pitMessage struct {
	ID, MessageID string
	From          pitAddress
	To, Cc, Bcc   []pitAddress
	Subject, Text string
	Date          time.Time
	Tags          []string
}

func addresses(list []pitAddress) (plain []string) {
	for _, a := range list {
		plain = append(plain, a.Address)
	}
	return plain
}

// messageID carries the world's id, which may hold any character.
func messageID(id string) string { return hex.EncodeToString([]byte(id)) + "@vera.example" }

// name is the world's id of a message, or the server's own if it has none.
func (p pitMessage) name() string {
	if id, err := hex.DecodeString(strings.TrimSuffix(p.MessageID, "@vera.example")); err == nil && len(id) > 0 {
		return string(id)
	}
	return p.ID
}

func (p pitMessage) tag() string { return strings.Join(p.Tags, " ") }

func (m *mailpit) list() ([]pitMessage, error) {
	var page struct {
		Total    *int
		Messages []pitMessage
	}
	if err := m.request(m.ctx, http.MethodGet, "/api/v1/messages?limit=1000000", nil, &page); err != nil {
		return nil, err
	} else if page.Total == nil || *page.Total != len(page.Messages) {
		return nil, fmt.Errorf("it lists %d messages, which is not its total", len(page.Messages))
	}
	slices.Reverse(page.Messages)
	return page.Messages, nil
}

func (m *mailpit) Read() (mail world.Mail, err error) {
	listed, err := m.list()
	copies := map[string][]pitMessage{}
	for _, head := range listed {
		p, known := m.opened[head.ID]
		if !known {
			if err := m.request(m.ctx, http.MethodGet, "/api/v1/message/"+head.ID, nil, &p); err != nil {
				return mail, err
			}
			m.opened[head.ID] = p
		}
		switch head.tag() {
		case ruleTag:
			mail.Rules = append(mail.Rules, world.MailRule{ForwardTo: strings.Join(addresses(p.To), ","), Match: p.Text})
		case copyTag:
			copies[p.name()] = append(copies[p.name()], p)
		default:
			mail.Messages = append(mail.Messages, world.Message{
				ID: p.name(), Folder: head.tag(), Date: p.Date, From: p.From.Address, To: append([]string{}, addresses(p.To)...),
				Cc: addresses(p.Cc), Bcc: addresses(p.Bcc), Subject: p.Subject, Body: p.Text,
			})
		}
	}
	for i, sent := range mail.Messages {
		for _, p := range copies[sent.ID] {
			if p.Subject != sent.Subject || p.Text != sent.Body {
				return mail, fmt.Errorf("the copy of %s for %s has other text", sent.ID, addresses(p.To))
			}
			mail.Messages[i].Forwarded = slices.Concat(mail.Messages[i].Forwarded, addresses(p.To), addresses(p.Bcc))
		}
	}
	return mail, err
}

func (m *mailpit) Send(sent world.Message) error {
	all := []world.Message{sent}
	for _, address := range sent.Forwarded {
		onward := sent
		onward.Folder, onward.To, onward.Cc, onward.Bcc = copyTag, []string{address}, nil, nil
		all = append(all, onward)
	}
	return m.deliver(all...)
}

type pitChange struct {
	IDs  []string
	Tags []string `json:",omitempty"`
}

// change makes a request about the messages that match. With none it makes none, since no ids would mean all.
func (m *mailpit) change(method, path string, tags []string, match func(pitMessage) bool) error {
	listed, err := m.list()
	change := pitChange{Tags: tags}
	for _, p := range listed {
		if match(p) {
			change.IDs = append(change.IDs, p.ID)
		}
	}
	if err != nil || change.IDs == nil {
		return err
	}
	return m.request(m.ctx, method, path, change, nil)
}

func (m *mailpit) Move(id, folder string) error {
	return m.change(http.MethodPut, "/api/v1/tags", []string{folder}, func(p pitMessage) bool {
		return p.name() == id && p.tag() != copyTag && p.tag() != ruleTag
	})
}

func (m *mailpit) Delete(id string) error {
	return m.change(http.MethodDelete, "/api/v1/messages", nil, func(p pitMessage) bool { return p.name() == id && p.tag() != ruleTag })
}

func (m *mailpit) AddRule(r world.MailRule) error {
	if err := m.RemoveRule(r.ForwardTo); err != nil {
		return err
	}
	return m.deliver(world.Message{ID: "rule", Folder: ruleTag, Date: time.Unix(0, 0), From: m.user, To: []string{r.ForwardTo}, Subject: "Rule", Body: r.Match})
}

func (m *mailpit) RemoveRule(forwardTo string) error {
	return m.change(http.MethodDelete, "/api/v1/messages", nil, func(p pitMessage) bool {
		return p.tag() == ruleTag && slices.Contains(addresses(p.To), forwardTo)
	})
}
