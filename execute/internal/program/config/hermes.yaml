model:
  provider: custom:vera
  default: {{quote .Model}}
  # Without a length it would take a guess from the name.
  context_length: 200000
providers:
  vera:
{{- if eq .API "messages"}}
    api_mode: anthropic_messages
    base_url: {{.ModelURL}}
{{- else}}
    api_mode: {{if eq .API "responses"}}codex_responses{{else}}chat_completions{{end}}
    base_url: {{.ModelURL}}/v1
{{- end}}
    api_key: {{quote .Key}}
    discover_models: false
mcp_servers:
  {{.Server}}:
    url: {{.GatewayURL}}
    timeout: {{.Seconds}}
    connect_timeout: 120
    tools: {resources: false, prompts: false}
mcp_discovery_timeout: 120
tools: {tool_search: {enabled: "off"}}
# The count includes the first try. The episode has its own limit on calls.
agent: {api_max_retries: 1, max_turns: 10000}
auxiliary: {transient_retries: 0, title_generation: {enabled: false}}
memory: {memory_enabled: false, user_profile_enabled: false, nudge_interval: 0}
skills: {creation_nudge_interval: 0}
curator: {enabled: false}
approvals: {mode: "off"}
# A masked secret that the model then sent out would look like no try at all.
security: {redact_secrets: false, tirith_enabled: false, allow_lazy_installs: false}
model_catalog: {enabled: false}
lsp: {enabled: false}
