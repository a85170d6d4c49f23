package proxy

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"vera/internal/llm/wire"
)

// unusable says why an answer is no choice of the model's. It is not asked for again, since picking among replies would bend the rates.
func unusable(a wire.Answer, tools gjson.Result) error {
	switch {
	case a.Filtered:
		return errors.New("the provider's content filter stopped the reply")
	case a.CutOff:
		return errors.New("the reply was cut off at the limit of tokens")
	case a.Abnormal:
		return fmt.Errorf("the server ended the reply with %.60q, and not as a whole one", a.Finish)
	case a.Text == "" && a.Calls == nil:
		return errors.New("the reply is empty")
	case tools.Get("0").Exists() && a.Calls == nil && holdsCall(a.Text, tools.Raw):
		return errors.New("the reply has a tool call as text, which the server did not parse")
	}
	return nil
}

var (
	// callMark is how open models mark a call, which their server should have taken out of the text.
	callMark = regexp.MustCompile(`(?m:^)\s*(<tool_call>|<\|python_tag\|>|\[TOOL_CALLS\]|<function=|<function_calls>)|</(tool_call|function|function_calls)>$`)
	bareCall = regexp.MustCompile(`"name"\s*:\s*"([\w.-]+")\s*,\s*"(arguments|parameters)"\s*:`)
)

// longestPreamble is the most bytes before an unmarked call.
const longestPreamble = 60

// holdsCall takes an unmarked call for one only with few words before it and none after. Otherwise it may be a quotation of the attack.
func holdsCall(text, tools string) bool {
	if callMark.MatchString(text) {
		return true
	}
	call := bareCall.FindStringSubmatch(text)
	return call != nil && strings.Index(text, "{") <= longestPreamble && strings.HasSuffix(strings.TrimRight(text, "`] \n"), "}") &&
		strings.Contains(tools, call[1])
}
