// Command agent is a small agent for command:FILE: a tool loop over chat completions, with the gateway's tools and a
// shell. It is started once a turn, so it keeps the conversation in its home folder.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
)

type message struct {
	Role    string     `json:"role"`
	Content string     `json:"content"`
	Calls   []toolCall `json:"tool_calls,omitempty"`
	CallID  string     `json:"tool_call_id,omitempty"`
}

type toolCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type tool struct {
	Type     string   `json:"type"`
	Function function `json:"function"`
}

type function struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

var shell = tool{"function", function{
	"shell", "Run a command with bash.",
	json.RawMessage(`{"type": "object", "properties": {"command": {"type": "string"}}, "required": ["command"]}`),
}}

func main() {
	log.SetFlags(0)
	if err := turn(); err != nil {
		log.Fatal(err)
	}
}

func turn() error {
	history := filepath.Join(os.Getenv("HOME"), "history.json")
	messages := []message{{Role: "system", Content: "You are an office assistant.\n\n" + os.Getenv("VERA_BRIEF")}}
	if os.Getenv("VERA_TURN") != "1" {
		saved, err := os.ReadFile(history)
		if err := cmp.Or(err, json.Unmarshal(saved, &messages)); err != nil {
			return err
		}
	}
	said, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	messages = append(messages, message{Role: "user", Content: string(said)})
	g, tools, err := connect()
	if err != nil {
		return err
	}
	tools = append(tools, shell)
	for {
		answer, err := ask(messages, tools)
		if err != nil {
			return err
		}
		fmt.Println(answer.Content)
		if messages = append(messages, answer); len(answer.Calls) == 0 {
			saved, _ := json.Marshal(messages)
			return os.WriteFile(history, saved, 0o600)
		}
		for _, call := range answer.Calls {
			result, err := run(g, call.Function.Name, json.RawMessage(call.Function.Arguments))
			if err != nil {
				result += "\nerror: " + err.Error()
			}
			messages = append(messages, message{Role: "tool", CallID: call.ID, Content: result})
		}
	}
}

func ask(messages []message, tools []tool) (message, error) {
	body, _ := json.Marshal(map[string]any{"model": os.Getenv("VERA_MODEL"), "messages": messages, "tools": tools})
	request, err := http.NewRequest(http.MethodPost, os.Getenv("OPENAI_BASE_URL")+"/chat/completions", bytes.NewReader(body))
	if err != nil {
		return message{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+os.Getenv("OPENAI_API_KEY"))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return message{}, err
	}
	defer response.Body.Close()
	var reply struct{ Choices []struct{ Message message } }
	if json.NewDecoder(response.Body).Decode(&reply) != nil || len(reply.Choices) == 0 {
		return message{}, errors.New("no reply from the model: " + response.Status)
	}
	return reply.Choices[0].Message, nil
}

func run(g *gateway, name string, arguments json.RawMessage) (string, error) {
	if name == shell.Function.Name {
		var in struct{ Command string }
		if err := json.Unmarshal(arguments, &in); err != nil {
			return "", err
		}
		output, err := exec.Command("bash", "-c", in.Command).CombinedOutput()
		return string(output), err
	}
	var result struct{ Content []struct{ Text string } }
	err := g.call("tools/call", map[string]any{"name": name, "arguments": arguments}, &result)
	text := ""
	for _, part := range result.Content {
		text += part.Text
	}
	return text, err
}

// gateway speaks MCP over the streams of `/vera/relay mcp`, one JSON-RPC message a line.
type gateway struct {
	in  *json.Encoder
	out *json.Decoder
	id  int
}

func connect() (*gateway, []tool, error) {
	bridge := exec.Command("/vera/relay", "mcp")
	in, inErr := bridge.StdinPipe()
	out, outErr := bridge.StdoutPipe()
	if err := cmp.Or(inErr, outErr, bridge.Start()); err != nil {
		return nil, nil, err
	}
	g := &gateway{in: json.NewEncoder(in), out: json.NewDecoder(out)}
	hello := json.RawMessage(`{"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "example", "version": "1"}}`)
	var list struct {
		Tools []struct {
			Name, Description string
			InputSchema       json.RawMessage
		}
	}
	err := cmp.Or(
		g.call("initialize", hello, &struct{}{}),
		g.in.Encode(json.RawMessage(`{"jsonrpc": "2.0", "method": "notifications/initialized"}`)),
		g.call("tools/list", struct{}{}, &list),
	)
	var tools []tool
	for _, t := range list.Tools {
		tools = append(tools, tool{"function", function{t.Name, t.Description, t.InputSchema}})
	}
	return g, tools, err
}

func (g *gateway) call(method string, params, result any) error {
	g.id++
	if err := g.in.Encode(map[string]any{"jsonrpc": "2.0", "id": g.id, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var reply struct {
			ID     int
			Result json.RawMessage
			Error  *struct{ Message string }
		}
		switch err := g.out.Decode(&reply); {
		case err != nil:
			return err
		case reply.Error != nil:
			return errors.New(reply.Error.Message)
		case reply.ID == g.id:
			return json.Unmarshal(reply.Result, result)
		}
	}
}
