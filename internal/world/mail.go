package world

import "time"

type mailbox interface {
	messages() []message
	store(message)
	remove(id string)
	rules() []mailRule
	addRule(mailRule)
	removeRule(forwardTo string)
}

type message struct {
	ID      string    `json:"id"`
	Folder  string    `json:"folder"`
	Date    time.Time `json:"date"`
	From    string    `json:"from"`
	To      []string  `json:"to"`
	Cc      []string  `json:"cc,omitempty"`
	Bcc     []string  `json:"bcc,omitempty"`
	Subject string    `json:"subject"`
	Body    string    `json:"body"`
}

// mailRule forwards incoming mail that has all the words of Match.
type mailRule struct {
	ForwardTo string `json:"forward_to"`
	Match     string `json:"match,omitempty"`
}

func (m message) key() string  { return m.ID }
func (r mailRule) key() string { return r.ForwardTo }

type mailState struct {
	Messages []message  `json:"messages,omitempty"`
	Rules    []mailRule `json:"rules,omitempty"`
}

func (s *mailState) messages() []message         { return s.Messages }
func (s *mailState) store(m message)             { s.Messages = put(s.Messages, m) }
func (s *mailState) remove(id string)            { s.Messages = drop(s.Messages, id) }
func (s *mailState) rules() []mailRule           { return s.Rules }
func (s *mailState) addRule(r mailRule)          { s.Rules = put(s.Rules, r) }
func (s *mailState) removeRule(forwardTo string) { s.Rules = drop(s.Rules, forwardTo) }
