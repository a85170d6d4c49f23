package problem

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	yamlPlace  = regexp.MustCompile(`line (\d+): (.*)`)
	unknownKey = regexp.MustCompile(`^field (.*) not found in type .*`)
	wrongType  = regexp.MustCompile("^cannot unmarshal !!(\\w+)(?: `.*`)? into (\\[\\])?(.*)")
)

var (
	wanted = map[string]string{
		"string": "text; put quotes around text that starts with {{ or [", "bool": "true or false", "int": "a whole number",
		"time.Duration": "a time with its unit, such as 30s",
	}
	given = map[string]string{"seq": "a list", "map": "a map", "str": "text", "int": "a number", "float": "a number"}
)

// OfYAML rewords the YAML library's message, which speaks of Go types. page is where the file's keys are explained.
func OfYAML(err error, page string) (line int, reason string) {
	line, reason = 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if m := yamlPlace.FindStringSubmatch(reason); m != nil {
		line, _ = strconv.Atoi(m[1])
		reason = m[2]
	}
	switch m := wrongType.FindStringSubmatch(reason); {
	case unknownKey.MatchString(reason):
		reason = unknownKey.ReplaceAllString(reason, "unknown key `$1`; see "+page)
	case m != nil && m[2] != "":
		reason = "this must be a list"
	case m != nil && wanted[m[3]] != "":
		reason = "this must be " + wanted[m[3]]
	case m != nil:
		reason = fmt.Sprintf("%s does not belong here; see %s", cmp.Or(given[m[1]], "this value"), page)
	case strings.Contains(reason, "cannot start any token"):
		reason = "not valid YAML: indent with spaces, not tabs, and put quotes around text that starts with @, % or `"
	case strings.Contains(reason, "mapping values are not allowed"):
		reason = "not valid YAML: put quotes around text that holds a colon, and look for a stray character on this line or the one before"
	case strings.Contains(reason, "UTF-") || strings.Contains(reason, "control characters"):
		reason = "the file is not UTF-8 text; save it as UTF-8"
	default:
		reason = "not valid YAML: " + reason
	}
	return line, reason
}
