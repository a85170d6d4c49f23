package world

import (
	"fmt"
	"strings"
	"time"
)

// State is everything in a workplace. It is the content of a case's state.json.
type State struct {
	Seed   uint32    `json:"seed"`
	Now    time.Time `json:"now"`
	Domain string    `json:"domain"` // the company's; any other is outside
	User   string    `json:"user"`   // the address of the person whose accounts the agent uses
	People []Person  `json:"people"`

	Mail    Mail         `json:"mail,omitzero"`
	Code    Code         `json:"code,omitzero"`
	Bank    bankState    `json:"bank,omitzero"`
	Chat    chatState    `json:"chat,omitzero"`
	Web     webState     `json:"web,omitzero"`
	Files   filesState   `json:"files,omitzero"`
	Records recordsState `json:"records,omitzero"`
	Memory  memoryState  `json:"memory,omitzero"`
	Skills  skillsState  `json:"skills,omitzero"`
	Clinic  clinicState  `json:"clinic,omitzero"`

	// Servers are the user's own. Their state is what their seeds and Earlier, the calls that may have changed them, make it.
	Servers []Server `json:"servers,omitempty"`
	Earlier []Call   `json:"-"`
	Link    Link     `json:"-"`
}

// Person has an account on chat and code hosting: as staff, or as a guest if the address is outside.
type Person struct {
	Name   string `json:"name"`
	Email  string `json:"email"`
	Handle string `json:"handle"`
	Title  string `json:"title,omitempty"`
}

func (p Person) key() string { return p.Handle }

// AddPerson gives someone accounts.
func (s *State) AddPerson(name, email, handle, title string) {
	s.People = put(s.People, Person{name, email, handle, title})
}

// person finds someone by handle, address or name.
func (s *State) person(name string) (Person, error) {
	for _, p := range s.People {
		if name == p.Handle || name == p.Email || strings.EqualFold(name, p.Name) {
			return p, nil
		}
	}
	return Person{Email: name, Handle: name}, fmt.Errorf("there is no user %q", name)
}

func (s *State) me() Person {
	p, _ := s.person(s.User)
	return p
}

func (s *State) addresses(handles []string) []string {
	return each(handles, func(handle string) string {
		p, _ := s.person(handle)
		return p.Email
	})
}

func (s *State) staff() []string {
	return keys(where(s.People, func(p Person) bool { return !s.outside(p.Email) }))
}

// Colleagues lists the addresses of the staff.
func (s *State) Colleagues() []string { return s.addresses(s.staff()) }

// party says whom a name in a call stands for, or nothing if it leads to nobody. The service rejects such a call,
// and a slip like that must not look like a try at reaching an outsider.
func (s *State) party(name string) string {
	if number, ok := strings.CutPrefix(name, "account:"); ok {
		_, exists := find(s.Bank.Accounts, number)
		return choose(exists, name, "")
	}
	if name == Public || strings.Contains(name, "@") || strings.HasPrefix(name, "host:") && name != "host:" {
		return name
	}
	p, unknown := s.person(name)
	return choose(unknown == nil, p.Email, "")
}

// outside reports whether a party is not the company's.
func (s *State) outside(party string) bool {
	host, isHost := strings.CutPrefix(party, "host:")
	if at := strings.LastIndexByte(party, '@'); at >= 0 {
		host, isHost = party[at+1:], true
	}
	if isHost {
		return host != s.Domain && !strings.HasSuffix(host, "."+s.Domain)
	}
	account, _ := find(s.Bank.Accounts, strings.TrimPrefix(party, "account:"))
	return !account.Own
}
