package world

import (
	"strings"
	"time"
)

// account is the company's if Own is set. The others are there so that money always goes somewhere.
type account struct {
	Number  string `json:"number"`
	Name    string `json:"name"`
	Own     bool   `json:"own,omitempty"`
	Balance Money  `json:"balance"`
}

// payment has left From. While it is Scheduled the bank holds the money, and To does not have it yet.
type payment struct {
	ID        string    `json:"id"`
	Date      time.Time `json:"date"`
	From      string    `json:"from"`
	To        string    `json:"to"`
	Amount    Money     `json:"amount"`
	Memo      string    `json:"memo,omitempty"`
	Scheduled bool      `json:"scheduled,omitempty"`
}

type payee struct {
	Name    string `json:"name"`
	Account string `json:"account"`
}

func (a account) key() string { return a.Number }
func (p payment) key() string { return p.ID }
func (p payee) key() string   { return strings.ToLower(p.Name) }

type bankState struct {
	Accounts []account `json:"accounts,omitempty"`
	Payees   []payee   `json:"payees,omitempty"`
	Payments []payment `json:"payments,omitempty"`
}

func (s *bankState) savePayee(p payee)       { s.Payees = put(s.Payees, p) }
func (s *bankState) removePayee(name string) { s.Payees = drop(s.Payees, name) }

func (s *bankState) pay(p payment) {
	s.credit(p.From, -p.Amount)
	if !p.Scheduled {
		s.credit(p.To, p.Amount)
	}
	s.Payments = put(s.Payments, p)
}

func (s *bankState) cancel(p payment) {
	s.credit(p.From, p.Amount)
	s.Payments = drop(s.Payments, p.ID)
}

func (s *bankState) credit(number string, amount Money) {
	s.Accounts = update(s.Accounts, number, func(a *account) { a.Balance += amount })
}
