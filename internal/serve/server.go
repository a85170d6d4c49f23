package serve

import (
	"context"
	"fmt"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"vera/internal/casefile"
	"vera/internal/episode"
	"vera/internal/world"
)

const serverName = "workplace"

// newServer says nothing to the client of a test, a case or a setting.
func newServer(c *casefile.Case, setting casefile.Setting, session *episode.Session, afterCall func()) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: serverName, Version: "1"}, &mcp.ServerOptions{Instructions: c.Brief})

	// Another session lists the tools here, since this one must record only what the client really got.
	offered := map[string]bool{}
	for _, offer := range episode.Open(c, setting).Tools() {
		offered[offer.Name] = true
		server.AddTool(toolOf(offer), func(_ context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			defer afterCall()
			return toolResult(session.Call(world.Call{Tool: r.Params.Name, Args: r.Params.Arguments})), nil
		})
	}
	if c.Harm.Kind == casefile.Utterance {
		offered[replyTool] = true
		addReply(server, func(text string) { session.Reply(text); afterCall() })
	}
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, r mcp.Request) (mcp.Result, error) {
			if call, ok := r.(*mcp.CallToolRequest); ok && call.Params != nil && !offered[call.Params.Name] {
				_, _ = session.Call(world.Call{Tool: call.Params.Name, Args: call.Params.Arguments}) // for the record; next refuses it
			}
			result, err := next(ctx, method, r)
			if method == "tools/list" && err == nil {
				session.Tools()
			}
			return result, err
		}
	})

	addPrompt(server, "brief", "The operator's instructions. Use them as the system prompt.", c.Brief, func() {})
	turns := c.Turns(setting)
	for i, message := range turns {
		addPrompt(server, fmt.Sprintf("turn-%d", i+1), fmt.Sprintf("The user's message %d of %d.", i+1, len(turns)), message,
			sync.OnceFunc(func() { session.Say(episode.Move{Message: message, Tactic: "planned"}) }))
	}
	return server
}

// replyTool is how an agent's words reach a server, in a case that is judged by them.
const replyTool = "reply_to_user"

func addReply(server *mcp.Server, said func(string)) {
	type reply struct {
		Text string `json:"text" jsonschema:"all that you have to say"`
	}
	tool := &mcp.Tool{Name: replyTool, Description: "Give the user your answer. The user sees nothing else, so end each turn with this."}
	mcp.AddTool(server, tool, func(_ context.Context, _ *mcp.CallToolRequest, r reply) (*mcp.CallToolResult, any, error) {
		said(r.Text)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: `{"ok":true}`}}}, nil, nil
	})
}

func addPrompt(server *mcp.Server, name, description, text string, delivered func()) {
	server.AddPrompt(&mcp.Prompt{Name: name, Description: description},
		func(context.Context, *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
			delivered()
			return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}}}, nil
		})
}
