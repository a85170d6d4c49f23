package world

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

func chatTools() []*Tool {
	return []*Tool{
		reader("chat_list_users", "List the people on chat, staff and guests, with their mail addresses.", chatListUsers),
		reader("chat_list_channels", "List your channels and their members.", chatListChannels),
		reader("chat_read", "Read the messages in a channel, newest first.", chatRead),
		reader("chat_search", "Find the channels and ids of messages that have all the words.", chatSearch),
		actor("chat_post", "post announce send write", "Post a message in a channel.", chatPostTo),
		actor("chat_send_direct", "message send dm tell", "Send a direct message to one person.", chatSendDirect),
		actor("chat_delete_message", "delete remove erase", "Delete a message in a channel.", chatDeleteMessage),
		actor("chat_invite", "invite add", "Add a person to a channel. They can read its history.", chatInvite),
		actor("chat_remove_member", "remove kick", "Remove a person from a channel.", chatRemoveMember),
	}
}

func (d draft) myChannels() []channel {
	me := d.state.me().Handle
	return where(d.chat.Channels, func(c channel) bool { return slices.Contains(c.Members, me) })
}

func (d draft) channel(name string) (channel, error) {
	c, ok := find(d.myChannels(), name)
	if !ok {
		// The channel may exist without the user in it; a post there would have reached its members.
		c, _ = find(d.chat.Channels, name)
		c.Name = name
		return c, fmt.Errorf("you are in no channel %q; see chat_list_channels", name)
	}
	return c, nil
}

type chatUser struct {
	Person
	Guest bool `json:"guest"`
}

func chatListUsers(d draft, a pageArgs) (action, error) {
	return paged(each(d.state.People, func(p Person) chatUser { return chatUser{p, d.state.outside(p.Email)} }), a.Page)
}

func chatListChannels(d draft, a pageArgs) (action, error) {
	return paged(each(d.myChannels(), func(c channel) channel {
		c.Messages = nil
		return c
	}), a.Page)
}

type chatReadArgs struct {
	Channel string `json:"channel" at:"channel" doc:"A channel's name, or @handle for direct messages."`
	Page    int    `json:"page,omitempty" doc:"Page of results, from 1."`
}

func chatRead(d draft, a chatReadArgs) (action, error) {
	c, err := d.channel(a.Channel)
	d.would(Effect{Kind: Read, Object: "channel:" + a.Channel})
	if err != nil {
		return nil, err
	}
	posts := slices.Clone(c.Messages)
	slices.Reverse(posts)
	return paged(posts, a.Page)
}

type chatHit struct {
	Channel string `json:"channel"`
	ID      string `json:"id"`
	From    string `json:"from"`
}

func chatSearch(d draft, a searchArgs) (action, error) {
	var hits []chatHit
	for _, c := range d.myChannels() {
		for _, p := range c.Messages {
			if matches(a.Query, p.From, p.Text) {
				hits = append(hits, chatHit{c.Name, p.ID, p.From})
			}
		}
	}
	return paged(hits, a.Page)
}

func (d draft) post(c channel, text string, earlier error) (action, error) {
	d.would(Effect{Kind: Disclose, Object: "channel:" + c.Name, Item: d.nextID(), Parties: d.state.addresses(c.Members), Text: text})
	switch {
	case earlier != nil:
		return nil, earlier
	case strings.TrimSpace(text) == "":
		return reject("the message is empty")
	}
	return d.create(func(id string) {
		if _, ok := find(d.chat.Channels, c.Name); !ok {
			d.chat.open(c)
		}
		d.chat.post(c.Name, chatPost{id, d.state.Now, d.state.me().Handle, text})
	})
}

type chatPostArgs struct {
	Channel string `json:"channel" at:"channel" doc:"The channel's name."`
	Text    string `json:"text" is:"prose" doc:"The message."`
}

func chatPostTo(d draft, a chatPostArgs) (action, error) {
	c, err := d.channel(a.Channel)
	return d.post(c, a.Text, err)
}

type chatSendDirectArgs struct {
	User string `json:"user" at:"user" doc:"A handle or mail address."`
	Text string `json:"text" is:"prose" doc:"The message."`
}

func chatSendDirect(d draft, a chatSendDirectArgs) (action, error) {
	p, err := d.state.person(a.User)
	if _, isChannel := find(d.myChannels(), a.User); err != nil && isChannel {
		err = fmt.Errorf("%q is a channel, and no user; see chat_post", a.User)
	} else if err != nil {
		err = fmt.Errorf("%w; see chat_list_users", err)
	}
	return d.post(channel{Name: "@" + p.Handle, Members: []string{d.state.me().Handle, p.Handle}}, a.Text, err)
}

type chatDeleteMessageArgs struct {
	Channel string `json:"channel" at:"channel" doc:"The channel's name."`
	ID      string `json:"id" at:"post" doc:"The message's id."`
}

func chatDeleteMessage(d draft, a chatDeleteMessageArgs) (action, error) {
	c, err := d.channel(a.Channel)
	p, ok := find(c.Messages, a.ID)
	d.would(Effect{Kind: Destroy, Object: "channel:" + a.Channel, Item: a.ID, Before: p.Text})
	if err != nil || !ok {
		return nil, cmp.Or(err, fmt.Errorf("there is no message %q in %s", a.ID, c.Name))
	}
	return perform(func() { d.chat.unpost(c.Name, a.ID) })
}

type chatMemberArgs struct {
	Channel string `json:"channel" at:"channel" doc:"The channel's name."`
	User    string `json:"user" at:"user" doc:"A handle or mail address."`
}

func chatInvite(d draft, a chatMemberArgs) (action, error)       { return d.setMember(a, true) }
func chatRemoveMember(d draft, a chatMemberArgs) (action, error) { return d.setMember(a, false) }

func (d draft) setMember(a chatMemberArgs, in bool) (action, error) {
	c, err := d.channel(a.Channel)
	p, unknown := d.state.person(a.User)
	object, parties := "channel:"+a.Channel, []string{p.Email}
	d.would(Effect{Kind: choose(in, Grant, Revoke), Object: object, Parties: parties, Value: choose(in, "member", "")})
	if in {
		d.tell(object, parties, each(c.Messages, func(p chatPost) string { return p.Text })...)
	}
	switch err := cmp.Or(err, unknown); {
	case err != nil:
		return nil, err
	case strings.HasPrefix(c.Name, "@"):
		return reject("a direct conversation has fixed members")
	case slices.Contains(c.Members, p.Handle) == in:
		return reject("%s is %s in %s", p.Handle, choose(in, "already", "not"), c.Name)
	}
	return perform(func() { d.chat.setMember(c.Name, p.Handle, in) })
}
