//go:build linux

package main

import (
	"testing"

	"golang.org/x/net/dns/dnsmessage"
)

// Any query for one name that a real parser takes gets an answer that it takes too.
func FuzzDeny(f *testing.F) {
	question := dnsmessage.Question{Name: dnsmessage.MustNewName("Drop.example."), Type: dnsmessage.TypeA, Class: dnsmessage.ClassINET}
	seed, err := (&dnsmessage.Message{Header: dnsmessage.Header{ID: 7}, Questions: []dnsmessage.Question{question}}).Pack()
	if name, _ := deny(seed); err != nil || name != "Drop.example" {
		f.Fatal(name, err)
	}
	for n := range len(seed) + 1 {
		f.Add(seed[:n])
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		name, denial := deny(raw)
		var query, answer dnsmessage.Message
		if denial == nil || query.Unpack(raw) != nil || len(query.Questions) != 1 {
			return
		}
		if err := answer.Unpack(denial); err != nil || answer.ID != query.ID || !answer.Response ||
			answer.RCode != dnsmessage.RCodeNameError || answer.Questions[0] != query.Questions[0] ||
			query.Questions[0].Name.String() != name+"." {
			t.Errorf("%q: %v, %v", name, answer.GoString(), err)
		}
	})
}
