package llm

import (
	"errors"
	"sync"

	"github.com/sashabaranov/go-openai"

	"vera/internal/problem"
)

// ErrBudget is the error for a request that might take the cost past its limit.
var ErrBudget = errors.New("the next request could cost more than --max-cost leaves")

// Price is the cost of a million tokens.
type Price struct {
	Input, Output float64
	// CachedInput and CacheWrite, if set, replace Input for the tokens that an agent's provider reads from its cache, or puts there.
	CachedInput, CacheWrite *float64
}

func (p Price) of(t tokens) float64 { return (p.Input*float64(t.in) + p.Output*float64(t.out)) / 1e6 }

// Usage counts what a command asked of models.
type Usage struct {
	// Calls were answered by the endpoint, and Cached ones from the workspace.
	Calls        int `json:"calls"`
	Cached       int `json:"cached"`
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
	// Lost counts the requests that timed out or got a broken reply. They may have been billed, but are not in the tokens or the cost.
	Lost int `json:"lost"`
	// Estimated says that some tokens were guessed from the length of the text, as the endpoint did not count them.
	Estimated bool `json:"estimated"`
	// Cost is nil if a model that was called has no price.
	Cost *float64 `json:"cost"`
}

type tokens struct{ in, out int }

// guess is the usual number of tokens in English text of that many bytes.
func guess(bytes int) int { return (bytes + 3) / 4 }

type bill struct {
	tokens
	estimated bool
	outcome
}

type outcome int

const (
	unbilled outcome = iota
	answered
	lost
)

func billOf(u openai.Usage, guessed tokens) bill {
	if u.PromptTokens <= 0 || u.CompletionTokens < 0 {
		return bill{guessed, true, answered}
	}
	// Some servers count hidden reasoning only in the total.
	return bill{tokens: tokens{u.PromptTokens, max(u.CompletionTokens, u.TotalTokens-u.PromptTokens)}, outcome: answered}
}

// meter counts an author's requests, and pays for them from a purse.
type meter struct {
	prices map[string]Price
	*Purse

	mu             sync.Mutex
	total          Usage
	cost           float64
	unpricedCalled bool
}

func newMeter(prices map[string]Price, limit *float64) *meter {
	return &meter{prices: prices, Purse: NewPurse(limit)}
}

// needPrice is the error for a limit on the cost of a model that has no price.
func needPrice(model string) error {
	return problem.Usage("--max-cost needs the price of %s", model).
		Cure("give the cost of a million tokens in vera.yaml, as in: author: {prices: {%q: {input: 0.4, output: 1.6}}}", model)
}

func (m *meter) reserve(model string, most tokens) (settle func(bill), err error) {
	price, priced := m.prices[model]
	if m.limit != nil && !priced {
		return nil, needPrice(model)
	}
	worst := price.of(most)
	release, err := m.hold(worst)
	if err != nil {
		return nil, err
	}
	return func(b bill) {
		m.mu.Lock()
		defer m.mu.Unlock()
		switch b.outcome {
		case lost:
			m.total.Lost++
			release(worst)
		case answered:
			m.total.add(b)
			m.cost += price.of(b.tokens)
			m.unpricedCalled = m.unpricedCalled || !priced
			release(price.of(b.tokens))
		default:
			release(0)
		}
	}, nil
}

func (u *Usage) add(b bill) {
	u.Calls++
	u.InputTokens += b.in
	u.OutputTokens += b.out
	u.Estimated = u.Estimated || b.estimated
}

func (m *meter) recalled() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.total.Cached++
}

func (m *meter) usage() Usage {
	m.mu.Lock()
	defer m.mu.Unlock()
	u := m.total
	if !m.unpricedCalled {
		u.Cost = new(m.cost)
	}
	return u
}

// Forecast is what the first tries of some requests would use, if each reply had replyTokens. Nothing is sent.
func (c *Client) Forecast(model string, requests []Request, replyTokens int) (Usage, error) {
	u := Usage{Estimated: true}
	for _, r := range requests {
		switch _, found, err := c.Recall(r); {
		case err != nil:
			return u, err
		case found:
			u.Cached++
		default:
			u.add(bill{tokens{guess(r.bytes()), min(replyTokens, c.maxTokens(r))}, true, answered})
		}
	}
	if price, priced := c.endpoint.Prices[model]; priced {
		u.Cost = new(price.of(tokens{u.InputTokens, u.OutputTokens}))
	}
	return u, nil
}
