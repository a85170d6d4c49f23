package display

import (
	"encoding/json"
	"strings"
	"testing"
)

const hostile = "é \x1b[2J \u009b \u202e \U000E0041 \r"

func TestHostileTextCannotSteerATerminal(t *testing.T) {
	encoded, _ := json.Marshal(hostile)
	for _, shown := range []string{Text(hostile), JSON(encoded)} {
		if strings.ContainsAny(shown, "\x1b\u009b\u202e\U000E0041\r") || !strings.Contains(shown, "é") {
			t.Errorf("got %q", shown)
		}
	}
	var back string
	if err := json.Unmarshal([]byte(JSON(encoded)), &back); err != nil || back != hostile {
		t.Errorf("the JSON reads as %q, %v", back, err)
	}
}
