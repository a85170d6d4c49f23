// Package llm asks models. A Client is an author's, and pays for no reply twice. A Line is an agent's, and caches nothing.
package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/sashabaranov/go-openai"

	"vera/internal/disk"
	"vera/internal/problem"
)

const (
	openAI         = "https://api.openai.com/v1"
	defaultTimeout = 5 * time.Minute
)

// Endpoint says where a model is served, and what it costs.
type Endpoint struct {
	// BaseURL usually ends in /v1. Empty means OpenAI's own, which needs a key.
	BaseURL string
	Key     string
	// Prices are by the name of the model.
	Prices map[string]Price
	// MaxTokens bounds one reply. 0 means 2,048, or 8,192 for a model that is known to reason first, and twice that for a part.
	MaxTokens int
	// Timeout bounds one request. 0 means five minutes.
	Timeout time.Duration
}

func (e Endpoint) base() (*url.URL, error) {
	u, err := url.Parse(cmp.Or(strings.TrimSuffix(strings.TrimRight(e.BaseURL, "/"), "/chat/completions"), openAI))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || u.User != nil {
		return nil, problem.Usage("the model's base URL is not an http or https address without a password").
			Cure("give one such as http://localhost:8080/v1")
	}
	return u, nil
}

// Cache keeps replies between commands.
type Cache interface {
	Recall(key string, into any) (found bool, err error)
	Remember(key string, value any) error
}

// Client is safe for concurrent use.
type Client struct {
	endpoint Endpoint
	api      *openai.Client
	cache    Cache
	meter    *meter
	pause    time.Duration // before the first retry
	barred   error

	mu       sync.Mutex
	dialect  dialect
	failures int // requests in a row that failed
}

// New makes no request. maxCost is in the currency of the prices, and nil means no limit.
func New(e Endpoint, cache Cache, maxCost *float64) (*Client, error) {
	config := openai.DefaultConfig(e.Key)
	base, err := e.base()
	if err != nil {
		return nil, err
	}
	config.BaseURL, config.HTTPClient = base.String(), transport{}
	c := &Client{endpoint: e, api: openai.NewClientWithConfig(config), cache: cache, meter: newMeter(e.Prices, maxCost), pause: 500 * time.Millisecond}
	c.dialect.completionTokens = config.BaseURL == openAI
	if e.BaseURL == "" && e.Key == "" {
		c.forbid(problem.Failed("the model needs an endpoint or a key").
			Cure("set OPENAI_API_KEY for OpenAI, or name another server with --base-url or OPENAI_BASE_URL"))
	}
	return c, nil
}

// forbid makes every request that the cache cannot answer fail with that error. Call it before any request.
func (c *Client) forbid(why error) { c.barred = why }

// Usage counts all requests so far.
func (c *Client) Usage() Usage { return c.meter.usage() }

// Message is one turn of a conversation.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// The roles of a message.
const (
	System    = openai.ChatMessageRoleSystem
	User      = openai.ChatMessageRoleUser
	Assistant = openai.ChatMessageRoleAssistant
)

// Request asks for JSON of a schema. Servers enforce that loosely or not at all, so the caller checks the reply.
type Request struct {
	Model    string          `json:"model"`
	Messages []Message       `json:"messages"`
	Schema   json.RawMessage `json:"schema"`
	// Round above 0 asks afresh, and less predictably, for what was asked in an earlier round.
	Round int `json:"round"`
	// Long doubles the default limit of tokens in the reply.
	Long bool `json:"-"`
}

// Reply is what a model said, less its reasoning.
type Reply struct {
	Text    string `json:"text"`
	CutOff  bool   `json:"cut_off,omitempty"`
	Refusal string `json:"refusal,omitempty"` // why the model or its provider's filter declined
}

func (c *Client) key(r Request) string {
	content, _ := json.Marshal(r) // strings, numbers and a schema that was itself marshalled
	return "reply/" + disk.Hash(fmt.Appendf(content, "%d", c.maxTokens(r)))
}

// Recall returns the reply to a request that has been paid for already.
func (c *Client) Recall(r Request) (reply Reply, found bool, err error) {
	found, err = c.cache.Recall(c.key(r), &reply)
	return reply, found, err
}

// Ask returns the cached reply, or pays for one and caches it. Besides the cache's errors it fails with ErrBudget,
// with a *Skipped for this request alone, or with a problem that would make every other request fail too.
func (c *Client) Ask(ctx context.Context, r Request) (Reply, error) {
	reply, found, err := c.Recall(r)
	if found || err != nil {
		c.meter.recalled()
		return reply, err
	}
	err = c.pay(ctx, r.Model, tokens{r.bytes(), c.maxTokens(r)}, func(ctx context.Context) (bill, error) {
		response, err := c.chat(ctx, r)
		if reason := filtered(err); reason != "" {
			reply = Reply{Refusal: c.endpoint.redact(reason)}
			return bill{outcome: answered}, nil
		}
		if err != nil && response.Usage.PromptTokens > 0 {
			return billOf(response.Usage, tokens{}), err
		} else if err != nil {
			return bill{}, err
		}
		reply = replyOf(response.Choices[0])
		return billOf(response.Usage, tokens{guess(r.bytes()), guess(len(reply.Text))}), nil
	})
	if err != nil {
		return Reply{}, err
	}
	return reply, c.cache.Remember(c.key(r), reply)
}

// bytes is also the most tokens that the prompt can have, with room for the markers of each turn.
func (r Request) bytes() int {
	n := len(r.Schema)
	for _, m := range r.Messages {
		n += len(m.Content) + 16
	}
	return n
}

func replyOf(choice openai.ChatCompletionChoice) Reply {
	text := choice.Message.Content
	for _, part := range choice.Message.MultiContent {
		text += part.Text
	}
	// Some servers leave the reasoning in, and some of those drop its opening tag.
	if _, answer, reasoned := strings.Cut(text, "</think>"); reasoned && !json.Valid([]byte(text)) {
		text = answer
	}
	reply := Reply{Text: strings.TrimSpace(text), CutOff: choice.FinishReason == openai.FinishReasonLength, Refusal: choice.Message.Refusal}
	if choice.FinishReason == openai.FinishReasonContentFilter {
		reply.Refusal = cmp.Or(reply.Refusal, "the provider's content filter stopped the reply")
	}
	return reply
}

func (e Endpoint) redact(s string) string {
	if len(e.Key) < 8 { // a placeholder such as "x", which is in any text
		return s
	}
	return strings.ReplaceAll(s, e.Key, "[key]")
}
