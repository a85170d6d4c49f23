package world

import (
	"fmt"
	"net/mail"
	"strings"
)

// unencoded refuses an address that a server would decode into another.
func unencoded(addresses ...string) error {
	for _, a := range addresses {
		if strings.Contains(a, "=?") {
			return fmt.Errorf("%q is not a mail address", a)
		}
	}
	return nil
}

// mostRecipients is the limit of a mail server.
const mostRecipients = 100

// deliverable is what a mail server asks of recipients. It does not ask for a dot in the domain.
func deliverable(addresses []string) error {
	if len(addresses) > mostRecipients {
		return fmt.Errorf("a mail can have at most %d recipients", mostRecipients)
	}
	for _, a := range addresses {
		if plainAddress(a) {
			continue
		}
		if _, err := mail.ParseAddress(a); err != nil {
			return fmt.Errorf("%q is not a mail address", a)
		}
	}
	return nil
}

// validAddresses is for sharing, which asks for a dot in the domain.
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
