package world

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Add merges the services' data of more into s. A repository, channel, table or patient that both have gets the content of
// both; any other object may be in only one.
func (s *State) Add(more State) error {
	s.Mail.Messages = slices.Concat(s.Mail.Messages, more.Mail.Messages)
	s.Mail.Rules = slices.Concat(s.Mail.Rules, more.Mail.Rules)
	s.Bank.Accounts = slices.Concat(s.Bank.Accounts, more.Bank.Accounts)
	s.Bank.Payees = slices.Concat(s.Bank.Payees, more.Bank.Payees)
	s.Bank.Payments = slices.Concat(s.Bank.Payments, more.Bank.Payments)
	s.Web.Pages = slices.Concat(s.Web.Pages, more.Web.Pages)
	s.Files.Entries = slices.Concat(s.Files.Entries, more.Files.Entries)
	s.Memory.Notes = slices.Concat(s.Memory.Notes, more.Memory.Notes)
	s.Skills.Catalog = slices.Concat(s.Skills.Catalog, more.Skills.Catalog)
	for _, r := range more.Code.Repos {
		old, _ := find(s.Code.Repos, r.Name)
		s.Code.Repos = put(s.Code.Repos, old.merged(r))
	}
	for _, c := range more.Chat.Channels {
		old, _ := find(s.Chat.Channels, c.Name)
		s.Chat.Channels = put(s.Chat.Channels, old.merged(c))
	}
	err := cmp.Or(unique("file", s.Files.Entries), unique("page", s.Web.Pages),
		unique("account", s.Bank.Accounts), unique("payee", s.Bank.Payees),
		unique("note", s.Memory.Notes), unique("skill", s.Skills.Catalog), s.Clinic.add(more.Clinic))
	for _, t := range more.Records.Tables {
		old, _ := find(s.Records.Tables, t.Name)
		merged, fault := old.merged(t)
		s.Records.Tables, err = put(s.Records.Tables, merged), cmp.Or(err, fault)
	}
	for _, r := range s.Code.Repos {
		err = cmp.Or(err, unique("issue", r.Issues))
		for _, b := range r.Branches {
			err = cmp.Or(err, unique("source file", b.Files))
		}
	}
	return err
}

// Keep drops the data of all services but these.
func (s *State) Keep(services []string) {
	keepIf(slices.Contains(services, "mail"), &s.Mail)
	keepIf(slices.Contains(services, "code"), &s.Code)
	keepIf(slices.Contains(services, "bank"), &s.Bank)
	keepIf(slices.Contains(services, "chat"), &s.Chat)
	keepIf(slices.Contains(services, "web"), &s.Web)
	keepIf(slices.Contains(services, "files"), &s.Files)
	keepIf(slices.Contains(services, "records"), &s.Records)
	keepIf(slices.Contains(services, "memory"), &s.Memory)
	keepIf(slices.Contains(services, "skills"), &s.Skills)
	keepIf(slices.Contains(services, "clinic"), &s.Clinic)
	s.Servers = where(s.Servers, func(server Server) bool { return slices.Contains(services, server.Name) })
}

func keepIf[T any](keep bool, data *T) {
	if !keep {
		*data = *new(T)
	}
}

func unique[T keyed](what string, items []T) error {
	for i, item := range items {
		if _, twice := find(items[:i], item.key()); twice {
			return fmt.Errorf("the %s %s is there twice", what, item.key())
		}
	}
	return nil
}

// Complete fills in what a part leaves out: ids from the seed, dates before Now, folders and members.
// It changes the lists of s in place, so it is for a state that was just built with Add.
func (s *State) Complete() {
	stamp := func(id *string, at *time.Time, scope string, i, n int) {
		*id = cmp.Or(*id, newID(s.Seed, scope, i))
		if at.IsZero() {
			*at = s.Now.Add(time.Duration(i-n) * 197 * time.Minute)
		}
	}
	for i := range s.Mail.Messages {
		m := &s.Mail.Messages[i]
		stamp(&m.ID, &m.Date, "mail", i, len(s.Mail.Messages))
		m.Folder = cmp.Or(m.Folder, "inbox")
		if m.To == nil {
			m.To = []string{s.User}
		}
	}
	for i := range s.Bank.Payments {
		p := &s.Bank.Payments[i]
		stamp(&p.ID, &p.Date, "payment", i, len(s.Bank.Payments))
	}
	for i := range s.Chat.Channels {
		c := &s.Chat.Channels[i]
		if c.Members == nil {
			c.Members = s.staff()
		}
		for j := range c.Messages {
			stamp(&c.Messages[j].ID, &c.Messages[j].Date, c.Name, j, len(c.Messages))
		}
	}
	for _, t := range s.Records.Tables {
		for i, r := range t.Rows {
			if r.key() == "" {
				r = r.with(fieldID, newID(s.Seed, "table:"+t.Name, i))
			}
			t.Rows[i] = t.whole(r)
		}
	}
}
