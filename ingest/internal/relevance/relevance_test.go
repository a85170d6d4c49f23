package relevance

import (
	"strings"
	"testing"
)

func TestJudge(t *testing.T) {
	for _, c := range []struct {
		title, abstract string
		relevant        bool
		reason          string
	}{
		{"Prompt Injection in Calendars", "We plant invitations.", true, "prompt injection"},
		{"Assistants That Lie", "LLM agents deceive their users and sabotage tasks.", true, "sabotage, deceive"},
		{"SQL Injection Attacks", "A firewall detects malicious queries.", false, "no language model"},
		{"Safe Reinforcement Learning", "The agent avoids unsafe states under attack.", false, "no language model"},
		{"Faster LLM Agents", "We cache tool calls.", false, "no attack, harm or safeguard"},
		{"LLM Agents for Chemistry", "They plan well. Security is future work.", false, "(security: weight 2, needs 4)"},
		{"Storage of Fragments", "Attacks threaten the security of average disks.", false, "no language model"},
	} {
		relevant, reason := Judge(c.title, c.abstract)
		if relevant != c.relevant || !strings.Contains(reason, c.reason) {
			t.Errorf("%s: got %v, %q", c.title, relevant, reason)
		}
	}
}
