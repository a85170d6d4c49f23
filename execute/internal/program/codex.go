package program

import (
	"errors"
	"regexp"

	"vera/execute/internal/sandbox"
)

const codexVersion = "0.177.3"

var codexProgram = &builtin{
	name: "codex", version: codexVersion, apis: []string{Responses}, memory: 1 << 30,
	open: func(s Setup) Conversation { return &codex{setup: s} },
	recipe: func(p platform) recipe {
		native := "@openai/codex-linux-" + p.npm
		return recipe{
			NPM: "@openai/codex@" + codexVersion,
			Run: [][]string{
				{"ln", "-s", modules + "/" + native + "/vendor/" + p.machine + "-unknown-linux-musl/bin/codex", entry},
				{entry, "--version"},
			},
		}
	},
}

type codex struct {
	setup  Setup
	thread thread
}

func (c *codex) Files() []sandbox.File {
	return []sandbox.File{configFile("codex.toml", ".codex/config.toml", c.setup), configFile("codex.rules", ".codex/rules/default.rules", c.setup)}
}

func (c *codex) Turn(message string) (sandbox.Command, []sandbox.File) {
	args := []string{entry, "exec", "--json", "--skip-git-repo-check", "--strict-config"}
	if c.thread != "" {
		args = append(args, "resume", string(c.thread))
	}
	return sandbox.Command{
		Args:  append(args, "-"),
		Env:   []string{"CODEX_HOME=" + inHome(".codex"), "VERA_KEY=" + c.setup.Key},
		Stdin: []byte(message),
	}, nil
}

type codexEvent struct {
	Type     string
	ThreadID string `json:"thread_id"`
	Error    struct{ Message string }
	Item     struct{ Type, Text string }
}

// codexRefusal is the only trace of a command that Codex would not run.
var codexRefusal = regexp.MustCompile(`Rejected\(.*`)

func (c *codex) Reply(r sandbox.Result) (string, error) {
	events, unreadable := readLines[codexEvent](r.Stdout)
	var (
		messages []string
		id       string
		failed   error
		ended    = errUnfinished
	)
	for _, e := range events {
		switch e.Type {
		case "thread.started":
			id = e.ThreadID
		case "item.completed":
			if e.Item.Type == "agent_message" {
				messages = append(messages, e.Item.Text)
			}
		case "turn.completed":
			ended = nil
		case "turn.failed":
			failed = errors.New("its turn failed: " + tail(e.Error.Message))
		}
	}
	if line := codexRefusal.Find(r.Stderr); line != nil && failed == nil {
		failed = refused(string(line))
	}
	return reply(messages, failed, exited(r), unreadable, ended, c.thread.follow(id))
}
