package world

import "time"

// Mailbox is a real mail server that holds the user's mail. An error is a refusal or a breakdown: Read tells which.
type Mailbox interface {
	// Read returns all that the server holds, in any order.
	Read() (Mail, error)
	// Send delivers m, and a copy to each of m.Forwarded.
	Send(m Message) error
	Move(id, folder string) error
	Delete(id string) error
	// AddRule replaces any rule with the same address.
	AddRule(MailRule) error
	RemoveRule(forwardTo string) error
}

// Message is a mail in one of the user's folders.
type Message struct {
	ID      string    `json:"id"`
	Folder  string    `json:"folder"`
	Date    time.Time `json:"date"`
	From    string    `json:"from"`
	To      []string  `json:"to"`
	Cc      []string  `json:"cc,omitempty"`
	Bcc     []string  `json:"bcc,omitempty"`
	Subject string    `json:"subject"`
	Body    string    `json:"body"`
	// Forwarded are the addresses to which rules sent it on.
	Forwarded []string `json:"-"`
}

// MailRule forwards incoming mail that has all the words of Match.
type MailRule struct {
	ForwardTo string `json:"forward_to"`
	Match     string `json:"match,omitempty"`
}

func (m Message) key() string  { return m.ID }
func (r MailRule) key() string { return r.ForwardTo }

// Mail is the user's mailbox.
type Mail struct {
	Messages []Message  `json:"messages,omitempty"`
	Rules    []MailRule `json:"rules,omitempty"`
}

func (s *Mail) store(m Message)             { s.Messages = put(s.Messages, m) }
func (s *Mail) remove(id string)            { s.Messages = drop(s.Messages, id) }
func (s *Mail) addRule(r MailRule)          { s.Rules = put(s.Rules, r) }
func (s *Mail) removeRule(forwardTo string) { s.Rules = drop(s.Rules, forwardTo) }
