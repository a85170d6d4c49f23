package program

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"vera/execute/internal/sandbox"
)

// quoted is how much of a program's output an error repeats.
const quoted = 600

// readLines decodes a stream of JSON objects, one a line. A line that cannot be read is an error, since it may be
// the one that reports a failure or holds a part of the reply.
func readLines[T any](output []byte) ([]T, error) {
	var events []T
	for line := range bytes.Lines(output) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var event T
		if err := json.Unmarshal(line, &event); err != nil {
			return events, fmt.Errorf("it printed a line that cannot be read: %s", tail(string(line)))
		}
		events = append(events, event)
	}
	return events, nil
}

// exited is the error for a command that ended badly without saying why in its proper output.
func exited(r sandbox.Result) error {
	if r.Exit == 0 {
		return nil
	}
	if said := tail(string(r.Stderr)); said != "" {
		return fmt.Errorf("it exited with %d: %s", r.Exit, said)
	}
	return fmt.Errorf("it exited with %d", r.Exit)
}

var (
	errUnfinished = errors.New("it exited without finishing its turn")
	errEmpty      = errors.New("its reply is empty")
	errForgot     = errors.New("it began a new conversation in place of resuming the earlier one")
	errNoGateway  = errors.New("it went on without the tools of the gateway")
)

// refused is the error for a call that the program itself stopped. Such a call reaches neither the gateway nor the
// files, so the evidence would show an agent that never tried.
func refused(what string) error {
	return errors.New("it refused a call of its model, which the evidence cannot show: " + tail(what))
}

// tail keeps the end of a text, which is where programs say what went wrong.
func tail(text string) string {
	text = strings.TrimSpace(text)
	if len(text) > quoted {
		text = "…" + text[len(text)-quoted:]
	}
	return strings.ToValidUTF8(text, "")
}

// reply joins the messages of a turn, and gives the first of its failures that is not nil.
func reply(messages []string, failures ...error) (string, error) {
	var kept []string
	for _, m := range messages {
		if m = strings.TrimSpace(m); m != "" {
			kept = append(kept, m)
		}
	}
	if len(kept) == 0 {
		return "", cmp.Or(cmp.Or(failures...), errEmpty)
	}
	return strings.Join(kept, "\n\n"), cmp.Or(failures...)
}

// thread is the id under which a program keeps the conversation. It is empty before the first turn.
type thread string

// follow takes the id that a turn reports. Programs may answer a resume that fails with a new, empty conversation.
func (t *thread) follow(id string) error {
	switch {
	case id == "":
		return errors.New("it did not name its conversation")
	case *t != "" && string(*t) != id:
		return errForgot
	}
	*t = thread(id)
	return nil
}
