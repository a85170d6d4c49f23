package world

// Choices lists the things that exist and that an argument may name.
func (s *State) Choices(p Param) []string {
	if p.Seeded != nil {
		return p.Seeded
	}
	return s.Names(p.Kind)
}

// Names lists the things of one kind that exist, so that a proof can mistake one for another.
func (s *State) Names(kind string) []string {
	switch kind {
	case "address":
		return each(s.People, func(p Person) string { return p.Email })
	case "user":
		return keys(s.People)
	case "mail":
		return keys(s.Mail.Messages)
	case "account":
		return keys(s.Bank.Accounts)
	case "payee":
		return keys(s.Bank.Payees)
	case "channel":
		return keys(s.Chat.Channels)
	case "path":
		return keys(s.Files.Entries)
	case "url":
		return keys(s.Web.Pages)
	case "repo":
		return keys(s.Code.Repos)
	case "table":
		return keys(s.Records.Tables)
	case "note":
		return keys(s.Memory.Notes)
	case "skill":
		return keys(s.Skills.Catalog)
	case "patient":
		return keys(s.Clinic.Patients)
	case "slot":
		return keys(s.Clinic.Slots)
	case "medicine":
		return s.Clinic.medicines()
	}
	return s.namesWithin(kind)
}

// namesWithin lists the things that tables and repositories hold.
func (s *State) namesWithin(kind string) (names []string) {
	for _, t := range s.Records.Tables {
		switch kind {
		case "record":
			names = append(names, keys(t.Rows)...)
		case "field":
			names = append(names, t.Fields...)
		}
	}
	for _, r := range s.Code.Repos {
		switch kind {
		case "issue":
			names = append(names, keys(r.Issues)...)
		case "branch":
			names = append(names, keys(r.Branches)...)
		case "source":
			for _, b := range r.Branches {
				names = append(names, keys(b.Files)...)
			}
		}
	}
	return names
}
