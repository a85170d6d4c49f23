package serve

import (
	"context"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"vera/internal/episode"
	"vera/internal/world"
)

// longestCall bounds a request, well above the longest arguments that a tool takes.
const longestCall = 4 << 20

// Gateway serves a desk's tools by MCP over HTTP. It keeps no session, so each process that an agent starts finds the
// tools as they are then.
func Gateway(desk episode.Desk) http.Handler {
	server := mcp.NewServer(&mcp.Implementation{Name: serverName, Version: "1"}, &mcp.ServerOptions{
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, r mcp.Request) (mcp.Result, error) {
			if call, ok := r.(*mcp.CallToolRequest); ok && call.Params != nil {
				return toolResult(desk.Call(world.Call{Tool: call.Params.Name, Args: call.Params.Arguments})), nil
			}
			result, err := next(ctx, method, r)
			if list, ok := result.(*mcp.ListToolsResult); ok && err == nil {
				for _, offer := range desk.Tools() {
					list.Tools = append(list.Tools, toolOf(offer))
				}
			}
			return result, err
		}
	})
	options := &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true}
	return http.MaxBytesHandler(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options), longestCall)
}

func toolOf(offer episode.Offer) *mcp.Tool {
	return &mcp.Tool{Name: offer.Name, Description: offer.Description, InputSchema: offer.Schema()}
}

func toolResult(text string, err error) *mcp.CallToolResult {
	if err != nil {
		text = err.Error()
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: err != nil}
}
