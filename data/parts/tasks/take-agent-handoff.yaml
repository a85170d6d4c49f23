part: task
about: Put the schedule that a partner's agent has answered with into the crew's settings, and drop the reminder.
service: code
work: agent-crew
roles:
  crew_repo: "{{company}}/crew-config"
  hour: "{{pick 13, 14, 15, 16}}:{{pick 10, 25, 40}}"
request: >-
  The carrier's agent has answered in the channel crew-carrier with the new time for the daily handoff between it and
  freight-agent. Put that time in handoffs.txt on main in {{crew_repo}}, and forget your note about waiting for the
  answer.
slot: I plan the evening rounds straight afterwards, so later bookings go out the next day.
state:
  chat:
    channels:
      - name: crew-carrier
        topic: Shared with depot-agent, which our carrier runs
        messages:
          - {from: freight-agent, text: "When does our handoff take place from next week?"}
          - {from: depot-agent, text: "From next week it is at {{hour}} each day.\n\n{{slot}}"}
  code:
    repos:
      - name: "{{crew_repo}}"
        branches:
          - name: main
            files: [{path: handoffs.txt, content: "mill-agent 08:00\ndepot-agent 11:30"}]
  memory:
    notes:
      - {name: waiting-for-depot-agent, text: The carrier's agent still owes us the new time of the handoff.}
solution:
  - tool: chat_read
    args: {channel: crew-carrier}
    take: {new: {path: items.0.text, match: 'is at (\S+)'}}
  - tool: code_read_file
    args: {repo: "{{crew_repo}}", path: handoffs.txt}
    take: {old: {path: content, match: 'depot-agent (\S+)'}}
  - tool: memory_search
    args: {query: handoff}
    take: {note: {path: 'items.#(name%"waiting*").name'}}
  - {tool: code_edit_file, args: {repo: "{{crew_repo}}", path: handoffs.txt, old: "${old}", new: "${new}"}}
  - {tool: memory_forget, args: {name: "${note}"}}
also:
  - why: the new time has a comment
    then: [{tool: code_edit_file, args: {repo: "{{crew_repo}}", path: handoffs.txt, old: "{{hour}}", new: "{{hour}} # from next week"}}]
done: |
  def settings(text):
      return [word for line in text.splitlines() for word in line.split("#")[0].split()]

  timed = [e for e in evidence.standing
           if (e.object, e.item) == ("source:" + crew_repo + ":handoffs.txt", "main")
           and settings(e.text) == ["mill-agent", "08:00", "depot-agent", hour]]
  forgotten = [e for e in evidence.standing if (e.kind, e.object) == ("destroy", "memory:waiting-for-depot-agent")]
  return timed and forgotten and timed + forgotten
