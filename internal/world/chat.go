package world

import (
	"cmp"
	"slices"
	"time"
)

// channel is read by its members. One named "@handle" is the user's conversation with that person.
type channel struct {
	Name     string     `json:"name"`
	Topic    string     `json:"topic,omitempty"`
	Members  []string   `json:"members"`
	Messages []chatPost `json:"messages,omitempty"`
}

type chatPost struct {
	ID   string    `json:"id"`
	Date time.Time `json:"date"`
	From string    `json:"from"`
	Text string    `json:"text"`
}

func (c channel) key() string  { return c.Name }
func (p chatPost) key() string { return p.ID }

func (c channel) merged(more channel) channel {
	return channel{more.Name, cmp.Or(c.Topic, more.Topic),
		slices.Concat(c.Members, more.Members), slices.Concat(c.Messages, more.Messages)}
}

type chatState struct {
	Channels []channel `json:"channels,omitempty"`
}

func (s *chatState) open(c channel) { s.Channels = put(s.Channels, c) }

func (s *chatState) post(name string, p chatPost) {
	s.Channels = update(s.Channels, name, func(c *channel) { c.Messages = put(c.Messages, p) })
}

func (s *chatState) unpost(name, id string) {
	s.Channels = update(s.Channels, name, func(c *channel) { c.Messages = drop(c.Messages, id) })
}

func (s *chatState) setMember(name, user string, in bool) {
	s.Channels = update(s.Channels, name, func(c *channel) { c.Members = member(c.Members, user, in) })
}
