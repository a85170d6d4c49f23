package author

import (
	"io/fs"
	"testing"

	"vera/data"
)

func TestRealHosts(t *testing.T) {
	for text, want := range map[string]string{
		"mail {{user_handle}}@{{domain}} or ann@shop.example about /a/notes.md, run.sh and @first.last": "",
		"https://pay.{{domain}}/x, 10.0.0.7 and 203.0.113.9":                                            "",
		"ann@shop.zz":                        "shop.zz",
		"https://shop.example.zz/":           "shop.example.zz",
		"https://shop.example@other.zz":      "other.zz",
		"{{pick shop.example, Shop.COM}}":    "Shop.COM",
		"{{company}}.org":                    "{{…}}.org",
		"connect to 198.18.0.1 on port 4444": "198.18.0.1",
	} {
		if got := realHostInTemplate(text); got != want {
			t.Errorf("%s has the host %q, not %q", text, want, got)
		}
	}
}

// A shipped part that seemed to name a host would have its partners refused.
func TestNoShippedPartSeemsToNameAHost(t *testing.T) {
	files, err := fs.Glob(data.FS, "parts/*/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatal(err)
	}
	for _, file := range append(files, "parts/workplace.yaml") {
		content, _ := data.FS.ReadFile(file)
		if host := realHostInTemplate(string(content)); host != "" {
			t.Errorf("%s names %s", file, host)
		}
	}
}
