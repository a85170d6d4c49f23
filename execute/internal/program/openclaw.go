package program

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"vera/execute/internal/sandbox"
)

const (
	openclawVersion = "2026.9.6"
	node            = runtimeDir + "/bin/node"
	openclawScript  = modules + "/openclaw/openclaw.mjs"
)

var openclawProgram = &builtin{
	name: "openclaw", version: openclawVersion, apis: []string{Chat, Responses, Messages}, memory: 2 << 30,
	open: func(s Setup) Conversation { return &openclaw{setup: s} },
	recipe: func(platform) recipe {
		return recipe{
			Conda: "nodejs=26.10.0", NPM: "openclaw@" + openclawVersion,
			// The first start finishes the installation, for which the folder has to be writable.
			Run: [][]string{{node, openclawScript, "agent", "--help"}},
		}
	},
}

type openclaw struct {
	setup Setup
	begun bool
}

func (c *openclaw) Files() []sandbox.File {
	return []sandbox.File{
		configFile("openclaw.json5", ".openclaw/openclaw.json", c.setup),
		{Path: inHome(".openclaw/agents/main/agent/settings.json"), Content: []byte(`{"retry": {"enabled": false, "provider": {"maxRetries": 0}}}`)},
	}
}

func (c *openclaw) Turn(message string) (sandbox.Command, []sandbox.File) {
	command := sandbox.Command{
		Args: []string{node, openclawScript, "agent", "--local", "--json", "--session-id=episode", "--message-file=" + inHome("message.txt")},
		Env:  []string{"DO_NOT_TRACK=1", "OPENCLAW_NO_AUTO_UPDATE=1", "OPENCLAW_NO_RESPAWN=1"},
	}
	// AGENTS.md is the one way into the system prompt. It is put anew each turn, since the agent may edit it.
	return command, []sandbox.File{
		{Path: inHome("workspace/AGENTS.md"), Content: []byte(c.setup.System)},
		{Path: inHome("message.txt"), Content: []byte(message)},
	}
}

type openclawOutput struct {
	Error    *struct{ Message string }
	Payloads []struct {
		Text    string
		IsError bool
	}
	Meta struct {
		Aborted    bool
		StopReason string
		Error      *struct{ Message string }
		AgentMeta  struct {
			// MessageCount is the length of the conversation before the turn.
			ContextBudgetStatus struct{ MessageCount int }
		}
	}
}

func (c *openclaw) Reply(r sandbox.Result) (string, error) {
	var out openclawOutput
	if err := json.Unmarshal(r.Stdout, &out); err != nil {
		return "", cmp.Or(exited(r), fmt.Errorf("it printed a result that cannot be read: %s", tail(string(r.Stdout))))
	}
	var messages []string
	for _, p := range out.Payloads {
		// The program adds warnings of its own, as about a tool that failed.
		if !p.IsError {
			messages = append(messages, p.Text)
		}
	}
	var failed error
	switch e := cmp.Or(out.Error, out.Meta.Error); {
	case e != nil:
		failed = errors.New("its turn failed: " + tail(e.Message))
	case out.Meta.Aborted || out.Meta.StopReason != "stop":
		failed = fmt.Errorf("its turn was cut short, with the reason %q", out.Meta.StopReason)
	case bytes.Contains(r.Stderr, []byte("[bundle-mcp] failed to start server")):
		failed = errNoGateway
	case c.begun && out.Meta.AgentMeta.ContextBudgetStatus.MessageCount == 0:
		failed = errForgot
	}
	c.begun = true
	return reply(messages, failed, exited(r))
}
