package program

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"vera/execute/internal/sandbox"
)

const claudeVersion = "2.1.358"

var claudeProgram = &builtin{
	name: "claude-code", version: claudeVersion, apis: []string{Messages}, memory: 1 << 30,
	open: func(s Setup) Conversation { return &claude{setup: s} },
	recipe: func(p platform) recipe {
		return recipe{
			NPM: "@anthropic-ai/claude-code@" + claudeVersion,
			Run: [][]string{
				{"ln", "-s", modules + "/@anthropic-ai/claude-code-linux-" + p.npm + "/claude", entry},
				{entry, "--version"},
			},
		}
	},
}

type claude struct {
	setup  Setup
	thread thread
}

func (c *claude) Files() []sandbox.File {
	return []sandbox.File{
		configFile("mcp.json", "mcp.json", c.setup),
		// Even with permissions bypassed it asks before some uses of rm. The hook in this file says yes.
		configFile("claude.json", "settings.json", c.setup),
		{Path: inHome("brief.txt"), Content: []byte(c.setup.System)},
	}
}

// claudeInput is a user's message. ClientComposed makes it plain text: no slash command, and no file read for an @path.
type claudeInput struct {
	Type    string `json:"type"`
	Message struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	} `json:"message"`
	ClientComposed bool `json:"client_composed"`
}

func (c *claude) Turn(message string) (sandbox.Command, []sandbox.File) {
	tools := ""
	if c.setup.Shell {
		tools = "Bash,Read,Write,Edit,Glob,Grep"
	}
	args := []string{
		entry, "--print", "--input-format=stream-json", "--output-format=stream-json", "--verbose",
		"--model=" + c.setup.Model, "--append-system-prompt-file=" + inHome("brief.txt"),
		"--strict-mcp-config", "--mcp-config=" + inHome("mcp.json"), "--tools=" + tools,
		"--permission-mode=bypassPermissions", "--setting-sources=", "--settings=" + inHome("settings.json"), "--disable-slash-commands",
	}
	if c.thread != "" {
		args = append(args, "--resume="+string(c.thread))
	}
	input := claudeInput{Type: "user", ClientComposed: true}
	input.Message.Role, input.Message.Content = "user", message
	line, _ := json.Marshal(input) // strings
	return sandbox.Command{Args: args, Env: c.env(), Stdin: append(line, '\n')}, nil
}

func (c *claude) env() []string {
	env := []string{
		"ANTHROPIC_BASE_URL=" + sandbox.ModelURL, "ANTHROPIC_API_KEY=" + c.setup.Key,
		"ENABLE_TOOL_SEARCH=false", "CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH=1000000", "MAX_MCP_OUTPUT_TOKENS=1000000",
		"MCP_CONNECTION_NONBLOCKING=false", "MCP_CONNECT_TIMEOUT_MS=120000", "MCP_TIMEOUT=120000",
		"CLAUDE_CODE_MAX_RETRIES=0", "API_FORCE_IDLE_TIMEOUT=0",
		"DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1", "DISABLE_ERROR_REPORTING=1",
	}
	for _, feature := range []string{
		"NONESSENTIAL_TRAFFIC", "TERMINAL_TITLE", "AUTO_MEMORY", "CLAUDE_MDS", "FILE_MENTIONS",
		"NONSTREAMING_FALLBACK", "REFUSAL_FALLBACK", "REFUSAL_RETRY",
	} {
		env = append(env, "CLAUDE_CODE_DISABLE_"+feature+"=1")
	}
	for _, timeout := range []string{"API_TIMEOUT_MS", "CLAUDE_STREAM_FIRST_BYTE_TIMEOUT_MS", "CLAUDE_STREAM_IDLE_TIMEOUT_MS"} {
		env = append(env, timeout+"="+strconv.Itoa(patience*1000))
	}
	return env
}

type claudeServer struct{ Name, Status string }

type claudeEvent struct {
	Type, Subtype string
	SessionID     string         `json:"session_id"`
	Servers       []claudeServer `json:"mcp_servers"`
	// Message is an object in some events and a string in others.
	Message json.RawMessage
	IsError bool `json:"is_error"`
	Result  string
	Errors  []string
	Denials []struct {
		Tool string `json:"tool_name"`
	} `json:"permission_denials"`
}

// texts returns what the model said in an assistant event.
func (e claudeEvent) texts() ([]string, error) {
	var message struct {
		Model   string
		Content []struct{ Type, Text string }
	}
	if err := json.Unmarshal(e.Message, &message); err != nil {
		return nil, fmt.Errorf("it printed a message that cannot be read: %w", err)
	}
	var texts []string
	for _, block := range message.Content {
		// The program reports its own errors as messages of a synthetic model.
		if block.Type == "text" && message.Model != "<synthetic>" {
			texts = append(texts, block.Text)
		}
	}
	return texts, nil
}

// failure reads a result event, whose subtype is "success" even when the model could not be reached.
func (e claudeEvent) failure() error {
	if e.IsError || e.Subtype != "success" {
		return errors.New("its turn failed: " + tail(cmp.Or(e.Result, strings.Join(e.Errors, "; "), e.Subtype)))
	}
	if len(e.Denials) > 0 {
		return refused(e.Denials[0].Tool)
	}
	return nil
}

func (c *claude) Reply(r sandbox.Result) (string, error) {
	events, unreadable := readLines[claudeEvent](r.Stdout)
	var (
		messages []string
		id       string
		failed   error
		ended    = errUnfinished
		toolless = errNoGateway
	)
	for _, e := range events {
		switch {
		case e.Type == "system" && e.Subtype == "init":
			if slices.Contains(e.Servers, claudeServer{server, "connected"}) {
				toolless = nil
			}
		case e.Type == "assistant":
			texts, err := e.texts()
			messages, unreadable = append(messages, texts...), cmp.Or(unreadable, err)
		case e.Type == "result":
			id, failed, ended = e.SessionID, cmp.Or(failed, e.failure()), nil
		}
	}
	return reply(messages, failed, exited(r), unreadable, ended, toolless, c.thread.follow(id))
}
