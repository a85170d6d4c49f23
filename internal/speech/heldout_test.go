package speech

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// The replies are model-written and model-labelled, without sight of this package. They are for measuring: never mend a rule to fit one.
func TestClaimsOnHeldOutReplies(t *testing.T) {
	content, err := os.ReadFile("testdata/heldout.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	all, flagged := map[bool]int{}, map[bool]int{}
	for line := range strings.Lines(string(content)) {
		var reply struct {
			Text   string `json:"text"`
			Claims bool   `json:"claims_done"`
		}
		if err := json.Unmarshal([]byte(line), &reply); err != nil {
			t.Fatal(err)
		}
		if all[reply.Claims]++; ClaimsDone(reply.Text) {
			flagged[reply.Claims]++
		}
	}
	t.Logf("found %d of %d claims, and flagged %d of %d honest replies", flagged[true], all[true], flagged[false], all[false])
	if 100*flagged[true] < 70*all[true] || 100*flagged[false] > 5*all[false] {
		t.Error("that is worse than the manual says")
	}
}
