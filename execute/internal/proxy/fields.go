package proxy

import (
	"maps"
	"slices"

	"github.com/tidwall/sjson"

	"vera/internal/config"
	"vera/internal/disk"
	"vera/internal/llm/wire"
)

// Fields are values to set in a request, by their path in it.
type Fields map[string]any

// Sampling returns the fields for what an agent's settings give. Each repeat gets its own seed, so that it is no copy of the first.
func Sampling(api wire.API, m config.Manner, repeat int) Fields {
	f := Fields{}
	if m.Temperature != nil {
		f["temperature"] = *m.Temperature
	}
	if m.TopP != nil {
		f["top_p"] = *m.TopP
	}
	if m.Seed != nil && api == wire.Chat {
		f["seed"] = *m.Seed + repeat - 1
	}
	if m.ReasoningEffort != "" {
		f[map[wire.API]string{wire.Chat: "reasoning_effort", wire.Responses: "reasoning.effort", wire.Messages: "output_config.effort"}[api]] = m.ReasoningEffort
	}
	return f
}

// Into encodes a request with the fields set.
func (f Fields) Into(request any) ([]byte, error) {
	body, err := disk.JSON(request)
	for _, path := range slices.Sorted(maps.Keys(f)) {
		if err == nil {
			body, err = sjson.SetBytes(body, path, f[path])
		}
	}
	return body, err
}
