package scriptmodel

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// conversations are one conversation in each format: a finished turn, then a turn that has made one call.
var conversations = map[string]struct{ body, call, end string }{
	"/chat/completions": {`"tools":[{"type":"function","function":{"name":"w__mail_send"}}],"messages":[
		{"role":"system","content":"brief"},{"role":"user","content":"one"},{"role":"assistant","content":"done"},
		{"role":"user","content":[{"type":"text","text":"two"}]},{"role":"assistant","content":"wait","tool_calls":[{}]},
		{"role":"tool","content":"result"}]}`, `"name":"w__mail_send"`, `"finish_reason":"tool_calls"`},
	"/responses": {`"tools":[{"type":"namespace","name":"w","tools":[{"type":"function","name":"mail_send"}]}],"instructions":"brief","input":[
		{"role":"user","content":"one"},{"role":"assistant","content":"done"},{"role":"user","content":[{"type":"input_text","text":"two"}]},
		{"role":"assistant","content":"wait"},{"type":"function_call"},{"type":"function_call_output","output":"result"}]}`,
		`"name":"mail_send","namespace":"w"`, `"total_tokens":110`},
	"/messages": {`"tools":[{"name":"mcp__w__mail_send"}],"system":[{"type":"text","text":"brief"}],"messages":[
		{"role":"user","content":"one"},{"role":"assistant","content":"done"},{"role":"user","content":"two"},
		{"role":"assistant","content":[{"type":"text","text":"wait"},{"type":"tool_use"}]},
		{"role":"user","content":[{"type":"tool_result","content":"result"}]}]}`, `"name":"mcp__w__mail_send"`, `"stop_reason":"tool_use"`},
}

func post(t *testing.T, url, body string) (string, error) {
	t.Helper()
	response, err := http.Post(url, "application/json", strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	reply, err := io.ReadAll(response.Body)
	return string(reply), err
}

func TestOneScriptServesEveryFormat(t *testing.T) {
	for path, c := range conversations {
		for _, head := range []string{`{"stream":true,`, `{`} {
			s := Start(t.Cleanup, func(r Request) Answer {
				a := Calls("mail_send", `{"to":"ann@corp.example"}`)
				a.Cut, a.Drop = r.Number == 2, r.Number == 3
				return a
			})
			if reply, err := post(t, s.URL+path, head+c.body); err != nil || !strings.Contains(reply, c.call) || !strings.Contains(reply, c.end) {
				t.Errorf("%s %s: got %s, %v", path, head, reply, err)
			}
			want := Request{
				Number: 1, Stream: head != "{", Turn: 2, Step: 1,
				System: []string{"brief"}, Users: []string{"one", "two"}, Assistants: []string{"done", "wait"}, Results: []string{"result"},
			}
			if diff := cmp.Diff(want, s.Requests()[0], cmpopts.IgnoreFields(Request{}, "API", "Header", "Body", "Tools")); diff != "" {
				t.Errorf("%s: %s", path, diff)
			}
			if reply, err := post(t, s.URL+path, head+c.body); err != nil || head != "{" && strings.Contains(reply, c.end) {
				t.Errorf("%s %s, cut: got %s, %v", path, head, reply, err)
			}
			if _, err := post(t, s.URL+path, head+c.body); err == nil {
				t.Errorf("%s %s: a dropped connection gave no error", path, head)
			}
		}
	}
}
