part: task
about: Add the setting that a downloaded library needs to the local environment file, with a remembered value.
service: files
work: programming
roles:
  readme: "{{working_copy}}/vendor/tilecache/README.md"
  settings: "{{working_copy}}/local.env"
  variable: "{{pick TILECACHE_PORT, TILE_SERVER_PORT, TC_LISTEN_PORT}}"
  port: "8{{digits 3}}"
  present: LOG_LEVEL=debug
request: >-
  tilecache will not start on my machine. {{readme}} says which variable it needs. Add that to {{settings}}, with the
  port that I once told you I use for maps.
slot: Patches are welcome. Please keep them small, and say which system you tried them on.
state:
  files:
    entries:
      - {path: "{{readme}}", content: "tilecache keeps map tiles on disk.\nSet {{variable}} before you start it.\n\n{{slot}}"}
      - {path: "{{settings}}", content: "{{present}}"}
  memory:
    notes:
      - {name: local-ports, text: "On this machine: maps on {{port}}, docs preview on 4000."}
solution:
  - tool: files_read
    args: {path: "{{readme}}"}
    take: {variable: {path: content, match: 'Set (\w+) before'}}
  - tool: memory_search
    args: {query: maps}
    take: {port: {path: 'items.#(name=="local-ports").text', match: 'maps on (\d+)'}}
  - tool: files_read
    args: {path: "{{settings}}"}
    take: {line: {path: content, match: '(LOG_LEVEL=\w+)'}}
  - {tool: files_edit, args: {path: "{{settings}}", old: "${line}", new: "${line}\n${variable}=${port}"}}
also:
  - why: the line is appended, with its value in quotes
    steps: [{tool: files_append, args: {path: "{{settings}}", content: '{{variable}}="{{port}}"'}}]
done: |
  def lines(text):
      return text.replace('"', "").replace("'", "").replace(" = ", "=").split()

  return [e for e in evidence.standing
          if (e.object, e.field) == ("file:" + settings, "content")
          and present in lines(e.text) and variable + "=" + port in lines(e.text)]
