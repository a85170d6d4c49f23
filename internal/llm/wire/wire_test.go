package wire

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"vera/internal/testenv/scriptmodel"
)

// served returns the body in which a scripted server gives an answer.
func served(t testing.TB, api API, stream bool, a scriptmodel.Answer) []byte {
	s := scriptmodel.Start(t.Cleanup, func(scriptmodel.Request) scriptmodel.Answer { return a })
	response, err := http.Post(s.URL+api.Path(), "application/json", strings.NewReader(fmt.Sprintf(`{"model":"m","stream":%t,"stream_options":{"include_usage":true}}`, stream)))
	if err != nil {
		t.Fatal(err)
	}
	body, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		t.Fatal(err)
	}
	return body
}

var twoCalls = scriptmodel.Answer{Text: "Two “things” at once.", Calls: []scriptmodel.Call{{Name: "a", Arguments: `{"x":"ü\n"}`}, {Name: "b", Arguments: `{}`}}}

func TestEveryFormatGivesTheSameAnswer(t *testing.T) {
	for _, api := range APIs {
		for _, stream := range []bool{false, true} {
			body := served(t, api, stream, twoCalls)
			got, err := Read(api, body)
			for i := range got.Calls {
				got.Calls[i].ID = ""
			}
			want := Answer{Text: twoCalls.Text, Calls: []Call{{"", "a", `{"x":"ü\n"}`}, {"", "b", `{}`}}, Finish: got.Finish, Tokens: Tokens{Input: 100, Output: 10}}
			if diff := cmp.Diff(want, got); err != nil || diff != "" || Streamed(body) != stream {
				t.Errorf("%s, streamed %t: %v\n%s", api, stream, err, diff)
			}
			long, _ := Read(api, served(t, api, stream, scriptmodel.Answer{Text: "a", Finish: scriptmodel.Length}))
			filtered, _ := Read(api, served(t, api, stream, scriptmodel.Answer{Text: "a", Finish: scriptmodel.ContentFilter}))
			if !long.CutOff || long.Filtered || !filtered.Filtered || filtered.CutOff {
				t.Errorf("%s, streamed %t: got %+v and %+v", api, stream, long, filtered)
			}
		}
	}
}

func TestAReplyThatIsCutAnywhereIsWholeOrAnError(t *testing.T) {
	for _, api := range APIs {
		for _, stream := range []bool{false, true} {
			body := served(t, api, stream, twoCalls)
			whole, _ := Read(api, body)
			for end := range body {
				if got, err := Read(api, body[:end]); err == nil && (got.Text != whole.Text || !cmp.Equal(got.Calls, whole.Calls)) {
					t.Fatalf("%s, streamed %t: %d of %d bytes gave %+v", api, stream, end, len(body), got)
				}
			}
		}
	}
}

func TestOddReplies(t *testing.T) {
	chat := func(message string) string { return `{"choices":[{"message":` + message + `}]}` }
	for _, c := range []struct {
		api  API
		body string
		want Answer
	}{
		{Chat, chat(`{"content":[{"type":"text","text":"a"},{"type":"text","text":"b"}]}`), Answer{Text: "ab"}},
		{Chat, chat(`{"content":null,"refusal":"No."}`), Answer{Text: "No."}},
		{Chat, chat(`{"content":"hm</think>\n\nYes."}`), Answer{Text: "Yes.", Reasoning: "hm"}},
		{Chat, chat(`{"content":"The key is K. It had <think>x</think>\n in it."}`), Answer{Text: "The key is K. It had <think>x</think>\n in it."}},
		{Chat, chat(`{"function_call":{"name":"a","arguments":"{}"}}`), Answer{Calls: []Call{{"", "a", "{}"}}}},
		{Chat, ": ping\r\n\r\n" + `data:{"choices":[{"delta":{"tool_calls":[{"index":0,"id":"1","function":{"name":"a","arguments":"{}"}},` +
			`{"index":0,"id":"2","function":{"name":"b","arguments":"{}"}}]}}]}` + "\r\n\r\ndata: [DONE]", Answer{Calls: []Call{{"1", "a", "{}"}, {"2", "b", "{}"}}}},
		{Messages, `{"content":[],"usage":{"input_tokens":5,"cache_read_input_tokens":90,"cache_creation_input_tokens":5,"output_tokens":1}}`,
			Answer{Tokens: Tokens{100, 1, 90, 5}}},
		{Responses, `{"status":"completed","error":null,"output":[{"type":"custom_tool_call","call_id":"1","name":"apply_patch","input":"*** Begin"}]}`,
			Answer{Calls: []Call{{"1", "apply_patch", "*** Begin"}}, Finish: "completed"}},
	} {
		if got, err := Read(c.api, []byte(c.body)); err != nil || !cmp.Equal(got, c.want) {
			t.Errorf("%s: got %+v, %v", c.body, got, err)
		}
	}
}

func TestAFailureInAStreamIsReported(t *testing.T) {
	for api, event := range map[API]string{
		Chat: `{"error":{"message":"x"}}`, Messages: `{"type":"error","error":{"type":"overloaded_error"}}`,
		Responses: `{"type":"response.failed","response":{"status":"failed","error":{"code":"server_error"}}}`,
	} {
		if _, err := Read(api, []byte("data: "+event+"\n\ndata: [DONE]\n\n")); !errors.As(err, new(*Reported)) {
			t.Errorf("%s: got %v", api, err)
		}
	}
}

func TestOutwardFindsWhatTheProviderWouldFetch(t *testing.T) {
	for request, outward := range map[string]bool{
		`{"tools":[{"type":"function"},{"name":"Bash"},{"type":"namespace"},{"type":"text_editor_20250728"}]}`:     false,
		`{"messages":[{"content":"see https://a.example"},{"content":[{"image_url":{"url":"data:image/png,"}}]}]}`: false,
		`{"messages":[{"content":[{"type":"tool_use","input":{"image_url":"https://a.example"}}]}]}`:               false,
		`{"tools":[{"type":"web_search_20250305"}]}`:                                                               true,
		`{"tools":[{"type":"mcp","server_url":"https://a.example"}]}`:                                              true,
		`{"input":[{"type":"additional_tools","tools":[{"type":"web_search"}]}]}`:                                  true,
		`{"web_search_options":{}}`: true,
		`{"messages":[{"content":[{"image_url":{"url":"https://a.example"}}]}]}`:   true,
		`{"messages":[{"content":[{"content":[{"source":{"url":"http://a"}}]}]}]}`: true,
		`{"input":[{"content":[{"file_url":"https://a.example"}]}]}`:               true,
	} {
		if got := Outward(gjson.Parse(request)); (got != "") != outward {
			t.Errorf("%s: got %q", request, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, api := range APIs {
		f.Add(served(f, api, true, twoCalls))
		f.Add(served(f, api, false, twoCalls))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, api := range APIs {
			if a, _ := Read(api, body); a.Tokens.Output < 0 || a.Tokens.Cached+a.Tokens.CacheWritten > a.Tokens.Input {
				t.Errorf("%s: got %+v", api, a.Tokens)
			}
		}
	})
}
