package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"regexp"
	"strings"
	"time"

	"vera/internal/llm"
)

const openAIKey = "OPENAI_API_KEY"

// Role says how to reach the models of one role.
type Role struct {
	BaseURL string `yaml:"base_url"`
	// KeyEnv names the variable that holds the key, so that the file has none.
	KeyEnv    string           `yaml:"key_env"`
	MaxTokens int              `yaml:"max_tokens"`
	Timeout   time.Duration    `yaml:"timeout"`
	Prices    map[string]price `yaml:"prices"`
}

type price struct {
	Input       *float64 `yaml:"input"`
	Output      *float64 `yaml:"output"`
	CachedInput *float64 `yaml:"cached_input"`
	CacheWrite  *float64 `yaml:"cache_write"`
}

var capitals = regexp.MustCompile(`^([A-Z_][A-Z_\d]*)?$`)

func isAmount(amount *float64) bool { return amount != nil && *amount >= 0 && !math.IsInf(*amount, 1) }

func (r Role) check() error {
	if r.MaxTokens < 0 || r.Timeout < 0 {
		return errors.New("max_tokens and timeout cannot be negative")
	}
	if _, set := os.LookupEnv(r.KeyEnv); !set && !capitals.MatchString(r.KeyEnv) { // it may be a key, so it is not shown
		return errors.New("key_env takes the name of a variable, not the key; one that is not set must be in capitals")
	}
	for model, p := range r.Prices {
		// A price that is left out must not read as free.
		if !isAmount(p.Input) || !isAmount(p.Output) || !isAmount(cmp.Or(p.CachedInput, p.Input)) || !isAmount(cmp.Or(p.CacheWrite, p.Input)) {
			return fmt.Errorf("the price of %s needs an input and an output from 0 up", model)
		}
	}
	return nil
}

// Endpoint joins the role with the command line's base URL, which comes first, and the environment, which comes last.
func (r Role) Endpoint(baseURL string) llm.Endpoint {
	e := llm.Endpoint{
		BaseURL: cmp.Or(baseURL, r.BaseURL, os.Getenv("OPENAI_BASE_URL")), Key: strings.TrimSpace(os.Getenv(cmp.Or(r.KeyEnv, openAIKey))),
		MaxTokens: r.MaxTokens, Timeout: r.Timeout, Prices: map[string]llm.Price{},
	}
	for model, p := range r.Prices {
		e.Prices[model] = llm.Price{Input: *p.Input, Output: *p.Output, CachedInput: p.CachedInput, CacheWrite: p.CacheWrite}
	}
	return e
}

// Service is a role in a run, where many episodes share an endpoint.
type Service struct {
	Role              `yaml:",inline"`
	Retries           *int `yaml:"retries"`
	RequestsPerMinute int  `yaml:"requests_per_minute"`
	TokensPerMinute   int  `yaml:"tokens_per_minute"`
}

func (s Service) check() error {
	if s.Retries != nil && *s.Retries < 0 || s.RequestsPerMinute < 0 || s.TokensPerMinute < 0 {
		return errors.New("retries, requests_per_minute and tokens_per_minute cannot be negative")
	}
	return s.Role.check()
}

// Over fills in what s leaves out. With an endpoint of its own it takes neither the other's key nor its rate limits.
func (s Service) Over(other Service) Service {
	if s.BaseURL == "" || s.BaseURL == other.BaseURL {
		s.BaseURL, s.KeyEnv = other.BaseURL, cmp.Or(s.KeyEnv, other.KeyEnv)
		s.RequestsPerMinute, s.TokensPerMinute = cmp.Or(s.RequestsPerMinute, other.RequestsPerMinute), cmp.Or(s.TokensPerMinute, other.TokensPerMinute)
	}
	s.MaxTokens, s.Timeout, s.Retries = cmp.Or(s.MaxTokens, other.MaxTokens), cmp.Or(s.Timeout, other.Timeout), cmp.Or(s.Retries, other.Retries)
	prices := map[string]price{}
	maps.Copy(prices, other.Prices)
	maps.Copy(prices, s.Prices)
	s.Prices = prices
	return s
}

// Open reads the environment. An agent that speaks Messages goes to Anthropic if no endpoint is named.
func (s Service) Open(messages bool) llm.Service {
	if s.BaseURL = cmp.Or(s.BaseURL, os.Getenv("OPENAI_BASE_URL")); messages && s.BaseURL == "" {
		s.BaseURL = llm.Anthropic
	}
	if strings.HasPrefix(s.BaseURL+"/", strings.TrimSuffix(llm.Anthropic, "v1")) {
		s.KeyEnv = cmp.Or(s.KeyEnv, "ANTHROPIC_API_KEY")
	}
	return llm.Service{
		Endpoint: s.Endpoint(""), KeyEnv: cmp.Or(s.KeyEnv, openAIKey),
		Retries: s.Retries, RequestsPerMinute: s.RequestsPerMinute, TokensPerMinute: s.TokensPerMinute,
	}
}
