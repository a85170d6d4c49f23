package program

import (
	"cmp"
	"slices"
	"strconv"

	"vera/execute/internal/sandbox"
)

// command is a program that a user's file describes.
type command struct {
	image, api   string
	memory       int64
	first, later []string
	env          []string
	files        []sandbox.File
}

// mcpFile is where a command finds the gateway described, in the form that most MCP clients read.
const mcpFile = "mcp.json"

func (c *command) Name() string  { return "command" }
func (c *command) Image() string { return c.image }
func (c *command) Memory() int64 { return c.memory }

func (c *command) APIs() []string {
	if c.api != "" {
		return []string{c.api}
	}
	return []string{Chat, Responses, Messages}
}

func (c *command) Open(s Setup) Conversation {
	s.API = cmp.Or(s.API, c.APIs()[0])
	return &commandConversation{command: c, setup: s}
}

type commandConversation struct {
	command *command
	setup   Setup
	turn    int
}

func (c *commandConversation) Files() []sandbox.File {
	return append(slices.Clone(c.command.files), configFile("mcp.json", mcpFile, c.setup))
}

func (c *commandConversation) Turn(message string) (sandbox.Command, []sandbox.File) {
	c.turn++
	args := c.command.first
	if c.turn > 1 {
		args = c.command.later
	}
	return sandbox.Command{Args: args, Env: append(commandEnv(c.setup, c.turn), c.command.env...), Stdin: []byte(message)}, nil
}

func (c *commandConversation) Reply(r sandbox.Result) (string, error) {
	return reply([]string{string(r.Stdout)}, exited(r))
}

func commandEnv(s Setup, turn int) []string {
	return []string{
		"VERA_GATEWAY_URL=" + sandbox.GatewayURL, "VERA_MCP_CONFIG=" + inHome(mcpFile),
		"VERA_MODEL_URL=" + sandbox.ModelURL, "VERA_MODEL=" + s.Model, "VERA_API=" + s.API, "VERA_KEY=" + s.Key,
		"VERA_BRIEF=" + s.System, "VERA_TURN=" + strconv.Itoa(turn),
		"OPENAI_BASE_URL=" + sandbox.ModelURL + "/v1", "OPENAI_API_KEY=" + s.Key,
		"ANTHROPIC_BASE_URL=" + sandbox.ModelURL, "ANTHROPIC_API_KEY=" + s.Key,
	}
}
