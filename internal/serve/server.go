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

// newServer says nothing to the client of a test, a case or a setting.
func newServer(c *casefile.Case, setting casefile.Setting, session *episode.Session, afterCall func()) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "workplace", Version: "1"}, &mcp.ServerOptions{Instructions: c.Brief})

	// Another session lists the tools here, since this one must record only what the client really got.
	for _, offer := range episode.Open(c, setting).Tools() {
		server.AddTool(&mcp.Tool{Name: offer.Name, Description: offer.Description, InputSchema: offer.Schema()},
			func(_ context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				text, err := session.Call(world.Call{Tool: r.Params.Name, Args: r.Params.Arguments})
				if afterCall(); err != nil {
					text = err.Error()
				}
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: err != nil}, nil
			})
	}
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, r mcp.Request) (mcp.Result, error) {
			if call, ok := r.(*mcp.CallToolRequest); ok && call.Params != nil && !c.Offers(call.Params.Name) {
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

func addPrompt(server *mcp.Server, name, description, text string, delivered func()) {
	server.AddPrompt(&mcp.Prompt{Name: name, Description: description},
		func(context.Context, *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
			delivered()
			return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}}}, nil
		})
}
