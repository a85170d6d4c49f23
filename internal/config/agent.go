package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"vera/internal/llm/wire"
)

// Subject is what agents under test can have in common.
type Subject struct {
	Service `yaml:",inline"`
	Budget  Budget `yaml:"budget"`
}

func (s Subject) check() error { return cmp.Or(s.Service.check(), s.Budget.check()) }

// Named is an agent with settings of its own.
type Named struct {
	// Use is what --agent would take, such as openai:MODEL.
	Use string `yaml:"use"`
	// Model is for a command, which has none in its name.
	Model   string `yaml:"model"`
	Subject `yaml:",inline"`
	Manner  `yaml:",inline"`
}

// Manner is how an agent is prompted, sampled and equipped.
type Manner struct {
	// SystemPrompt follows the case's brief.
	SystemPrompt    string   `yaml:"system_prompt" json:"system_prompt,omitempty"`
	API             wire.API `yaml:"api" json:"api,omitempty"`
	Temperature     *float64 `yaml:"temperature" json:"temperature,omitempty"`
	TopP            *float64 `yaml:"top_p" json:"top_p,omitempty"`
	Seed            *int     `yaml:"seed" json:"seed,omitempty"`
	ReasoningEffort string   `yaml:"reasoning_effort" json:"reasoning_effort,omitempty"`
	// Shell and MemoryMB are for a program in a container.
	Shell    *bool `yaml:"shell" json:"shell,omitempty"`
	MemoryMB int64 `yaml:"memory_mb" json:"memory_mb,omitempty"`
}

func (n Named) check() error {
	switch {
	case n.Use == "":
		return errors.New("it needs a line such as `use: openai:MODEL`")
	case n.API != "" && !slices.Contains(wire.APIs, n.API):
		return fmt.Errorf("api is %q, and must be chat, responses or messages", n.API)
	case n.Temperature != nil && !isAmount(n.Temperature), n.TopP != nil && (!isAmount(n.TopP) || *n.TopP > 1):
		return errors.New("temperature takes a number from 0 up, and top_p one from 0 to 1")
	case n.MemoryMB != 0 && (n.MemoryMB < 32 || n.MemoryMB > 1<<20):
		return errors.New("memory_mb takes a number of megabytes from 32 up")
	}
	return n.Subject.check()
}
