package llm

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/sashabaranov/go-openai"
)

// dialect is what an endpoint has turned out not to take. The zero value suits most servers.
type dialect struct {
	completionTokens bool // it wants max_completion_tokens, not max_tokens
	noSampling       bool
	noSchema         bool
}

// reasons reports whether the library knows the model as one that reasons before it answers.
func reasons(model string) bool {
	name := model[strings.LastIndex(model, "/")+1:]
	return openai.NewReasoningValidator().Validate(openai.ChatCompletionRequest{Model: name, MaxTokens: 1}) != nil
}

func (c *Client) maxTokens(r Request) int {
	most := 2048
	if reasons(r.Model) {
		most = 8192
	}
	if r.Long {
		most *= 2
	}
	return cmp.Or(c.endpoint.MaxTokens, most)
}

func (d dialect) request(r Request, maxTokens int) openai.ChatCompletionRequest {
	request := openai.ChatCompletionRequest{Model: r.Model, MaxTokens: maxTokens}
	for _, m := range r.Messages {
		request.Messages = append(request.Messages, openai.ChatCompletionMessage{Role: m.Role, Content: m.Content})
	}
	if d.completionTokens || reasons(r.Model) {
		request.MaxTokens, request.MaxCompletionTokens = 0, maxTokens
	}
	if !d.noSampling && !reasons(r.Model) {
		request.Seed, request.Temperature = &r.Round, 0.01 // the library cannot send a temperature of 0
		if r.Round > 0 {
			request.Temperature = 0.7
		}
	}
	if !d.noSchema {
		request.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "reply", Schema: r.Schema, Strict: true},
		}
	}
	return request
}

// after returns the dialect without what an error complains of.
func (d dialect) after(err error) dialect {
	f := faultOf(err)
	if f.status != http.StatusBadRequest && f.status != http.StatusUnprocessableEntity {
		return d
	}
	d.completionTokens = d.completionTokens || f.wantsCompletionTokens()
	d.noSampling = d.noSampling || f.says("temperature", "seed")
	d.noSchema = d.noSchema || f.says("response_format", "json_schema")
	return d
}

// chat makes one request, and makes it again in another dialect if the endpoint names a field that it does not take.
func (c *Client) chat(ctx context.Context, r Request) (openai.ChatCompletionResponse, error) {
	c.mu.Lock()
	d := c.dialect
	c.mu.Unlock()
	for {
		response, err := c.api.CreateChatCompletion(ctx, d.request(r, c.maxTokens(r)))
		if err == nil && len(response.Choices) == 0 {
			return response, errors.New("the reply has no choices")
		}
		next := d.after(err)
		if next == d {
			return response, withHeader(err, response.Header())
		}
		c.mu.Lock()
		d, c.dialect = next, next
		c.mu.Unlock()
	}
}
