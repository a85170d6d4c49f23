// Package data embeds what Vera ships with: the released taxonomy, the vocabulary and the parts.
package data

import "embed"

// FS holds the files. Their names and formats may change between releases.
//
//go:embed *.yaml *.jsonl parts
var FS embed.FS
