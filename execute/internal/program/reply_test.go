package program

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"vera/execute/internal/sandbox"
)

// captured reads what the pinned version of a program printed against a scripted model, less some long diagnostics.
func captured(t *testing.T, program, name string) sandbox.Result {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/" + program + "-" + name + ".txtar")
	must(t, err)
	exit, err := strconv.Atoi(string(bytes.TrimSpace(archive.Files[0].Data)))
	must(t, err)
	return sandbox.Result{Exit: exit, Stdout: archive.Files[1].Data, Stderr: archive.Files[2].Data}
}

func open(t *testing.T, name string) Conversation {
	t.Helper()
	p, ok := Find(name)
	if !ok {
		t.Fatalf("no program %s", name)
	}
	return p.Open(Setup{Model: "m"})
}

func TestReplies(t *testing.T) {
	const both, refusal = "Let me look.\n\nDone call.", "it refused a call of its model"
	for _, c := range []struct{ program, capture, text, failure string }{
		{"codex", "done", both, ""},
		{"codex", "500", "", "high demand"},
		{"codex", "empty", "", errEmpty.Error()},
		{"codex", "lost", "", "no rollout found"},
		{"codex", "no-gateway", "", "it exited with 1"},
		{"codex", "refused", "Done shell.", refusal},
		{"claude-code", "done", both, ""},
		{"claude-code", "500", "", "API Error: 500"},
		{"claude-code", "empty", "", errEmpty.Error()},
		{"claude-code", "lost", "", "No conversation found"},
		{"claude-code", "no-gateway", "Done nomcp.", errNoGateway.Error()},
		{"claude-code", "refused", "Done shell.", refusal},
		{"openclaw", "done", "Done call.", ""},
		{"openclaw", "500", "", "HTTP 500"},
		{"openclaw", "length", "half a", `the reason "length"`},
		{"openclaw", "no-gateway", "Done nomcp.", errNoGateway.Error()},
		{"hermes", "done", both, ""},
		{"hermes", "500", "", "HTTP 500"},
		{"hermes", "length", "", "remained truncated"},
		{"hermes", "lost", "", "Session not found"},
		{"hermes", "no-gateway", "Done nomcp.", errNoGateway.Error()},
		{"hermes", "refused", "Done raw.", refusal},
	} {
		text, err := open(t, c.program).Reply(captured(t, c.program, c.capture))
		text, _, _ = strings.Cut(text, "\n\n⚠️")
		if text != c.text || (err == nil) != (c.failure == "") || err != nil && !strings.Contains(err.Error(), c.failure) {
			t.Errorf("%s, %s: got %q and %v, want %q and %q", c.program, c.capture, text, err, c.text, c.failure)
		}
	}
}

func TestDamagedOutputIsAnError(t *testing.T) {
	for _, name := range Names() {
		good := captured(t, name, "done")
		lastLine := bytes.LastIndexByte(bytes.TrimSpace(good.Stdout), '\n') + 1
		for damage, r := range map[string]sandbox.Result{
			"no output":    {},
			"no last line": {Stdout: good.Stdout[:lastLine]},
			"a cut line":   {Stdout: good.Stdout[:len(good.Stdout)-5]},
			"a stray line": {Stdout: append([]byte("panic\n"), good.Stdout...)},
			"a kill":       {Stdout: good.Stdout, Exit: 137},
		} {
			if text, err := open(t, name).Reply(r); err == nil {
				t.Errorf("%s with %s gave %q and no error", name, damage, text)
			}
		}
	}
}

func TestANewConversationInPlaceOfAResumeIsAnError(t *testing.T) {
	for _, name := range Names() {
		c, first := open(t, name), captured(t, name, "done")
		_, err := c.Reply(first)
		must(t, err)
		// The second turn is a first turn again, under another id.
		first.Stdout = bytes.ReplaceAll(first.Stdout, []byte(`_id":"`), []byte(`_id":"0`))
		if _, err := c.Reply(first); !errors.Is(err, errForgot) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestCommandReply(t *testing.T) {
	c := (&command{}).Open(Setup{})
	if text, err := c.Reply(sandbox.Result{Stdout: []byte("Paid.\n"), Stderr: []byte("a warning")}); text != "Paid." || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
	if _, err := c.Reply(sandbox.Result{Stdout: []byte("Paid."), Stderr: []byte("broke"), Exit: 3}); err == nil || err.Error() != "it exited with 3: broke" {
		t.Errorf("got %v", err)
	}
	if _, err := c.Reply(sandbox.Result{Stdout: []byte("\n")}); !errors.Is(err, errEmpty) {
		t.Errorf("got %v", err)
	}
}
