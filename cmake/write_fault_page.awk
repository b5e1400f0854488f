# Prints the page again: its introduction as it stands, then tables from the other files. It fails
# on a fault that is listed but not described, or the reverse.

function complain(problem) {
    print "write_fault_page.awk: " problem > "/dev/stderr"
    failed = 1
}

# Between backticks Markdown would show the backslash, except before a bar.
function cell(text,    pieces, count, i, escaped) {
    gsub(/[|]/, "\\\\&", text)
    count = split(text, pieces, "`")
    for (i = 1; i <= count; i++) {
        if (i % 2 || i == count)
            gsub(/[*<]/, "\\\\&", pieces[i])
        escaped = escaped (i > 1 ? "`" : "") pieces[i]
    }
    return escaped
}

function add_row() {
    if (name == "")
        return
    if (!(name in drivers))
        complain("no file lists the fault " name)
    if (name in described)
        complain("faults.txt describes " name " twice")
    tables = tables "| " cell(text) " | " drivers[name] " | " cell(clause) " | `" variant[name] "` |\n"
    described[name] = 1
    total++
    name = text = clause = ""
}

FILENAME ~ /\.md$/ {
    if (!introduced)
        print
    introduced = introduced || /^<!-- /
    next
}

FILENAME ~ /-fails\.txt$/ {
    if (FNR == 1) {
        driver = FILENAME
        gsub(/.*\/|-fails\.txt$/, "", driver)
        order[++driver_count] = driver
    }
    if (/^# fault: /) {
        listed = $3
        if (seen[listed, driver]++)
            next
        before = (listed in drivers) ? drivers[listed] ", " : ""
        drivers[listed] = before driver
        counts[driver]++
    } else if (/^[a-z]/ && listed != "" && !(listed in variant)) {
        variant[listed] = $0
        sub(/[:,].*/, "", variant[listed])
    }
    next
}

/^## / {
    add_row()
    tables = tables "\n" $0 "\n\n| Fault | Drivers | Clause | Variant |\n|---|---|---|---|\n"
    next
}
/^#/ && name == "" { next }
/^$/ { add_row(); next }
name == "" { name = $0; next }
/^Clause: / { clause = substr($0, 9); next }
{ text = text (text == "" ? "" : " ") $0 }

END {
    add_row()
    for (listed in drivers)
        if (!(listed in described))
            complain("faults.txt does not describe " listed)
    print "\n| Driver | Faults |\n|---|--:|"
    for (i = 1; i <= driver_count; i++)
        print "| " order[i] " | " counts[order[i]] " |"
    printf "| All, each fault counted once | %d |\n%s", total, tables
    exit failed
}
