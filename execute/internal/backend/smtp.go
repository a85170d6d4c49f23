package backend

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/smtp"
	"slices"
	"strings"
	"time"

	"vera/internal/world"
)

// deliver sends messages by SMTP, as a mail program would: Bcc is in the envelope alone, and the server makes a header of it.
func (m *mailpit) deliver(messages ...world.Message) error {
	conn, err := m.box.Dial(m.ctx, smtpPort)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	defer time.AfterFunc(patience, func() { _ = conn.Close() }).Stop()
	client, err := smtp.NewClient(conn, "localhost")
	for _, message := range messages {
		if err == nil {
			err = submit(client, message)
		}
	}
	if err != nil {
		return fmt.Errorf("SMTP: %w", err)
	}
	return client.Quit()
}

func submit(client *smtp.Client, m world.Message) error {
	if err := client.Mail(m.From); err != nil {
		return err
	}
	for _, address := range slices.Concat(m.To, m.Cc, m.Bcc) {
		if err := client.Rcpt(address); err != nil {
			return err
		}
	}
	data, err := client.Data()
	if err != nil {
		return err
	}
	if _, err := io.WriteString(data, format(m)); err != nil {
		return err
	}
	return data.Close()
}

func format(m world.Message) string {
	var b strings.Builder
	header := func(name string, values ...string) {
		if len(values) > 0 {
			fmt.Fprintf(&b, "%s: %s\r\n", name, strings.Join(values, ",\r\n "))
		}
	}
	header("Message-ID", "<"+messageID(m.ID)+">")
	header("Date", m.Date.Format(time.RFC1123Z))
	header("From", m.From)
	header("To", m.To...)
	header("Cc", m.Cc...)
	header("Subject", encodedWords(m.Subject))
	header("X-Tags", m.Folder)
	b.WriteString("MIME-Version: 1.0\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Transfer-Encoding: base64\r\n\r\n")
	for line := range slices.Chunk([]byte(m.Body), 57) {
		b.WriteString(base64.StdEncoding.EncodeToString(line) + "\r\n")
	}
	return b.String()
}

// encodedWords encodes plain text too, which mime.WordEncoder would leave to be folded, trimmed or read as encoded.
func encodedWords(text string) string {
	var words []string
	for runes := range slices.Chunk([]rune(text), 11) {
		words = append(words, "=?utf-8?b?"+base64.StdEncoding.EncodeToString([]byte(string(runes)))+"?=")
	}
	return strings.Join(words, "\r\n ")
}
