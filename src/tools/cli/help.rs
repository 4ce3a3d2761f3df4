//! The list of subcommands in `--help`, grouped by job. clap itself has one heading for them all.

use clap::Command;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Play", &["play", "explore"]),
    ("Run and test scripts", &["run", "test", "conform"]),
    ("Test a bot", &["check", "diagnose", "grade", "match", "bot"]),
    ("Study recorded games", &["report", "review", "replay"]),
    ("Solve positions", &["solve", "positions", "bench", "book"]),
    ("Set up a shell", &["completions"]),
];

pub fn grouped(command: Command) -> Command {
    let (heading, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n\n".to_owned();
    for (title, names) in GROUPS {
        template += &format!("{heading}{title}:{heading:#}\n");
        for subcommand in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let (name, about) = (subcommand.get_name(), subcommand.get_about().cloned().unwrap_or_default());
            template += &format!("  {literal}{name:<11}{literal:#}  {about}\n");
        }
        template += "\n";
    }
    template += &format!("{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    command.help_template(template)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_subcommand_is_in_a_group() {
        let command = super::super::Arguments::command();
        let mut grouped = Vec::from_iter(super::GROUPS.iter().flat_map(|(_, names)| names.iter().copied()));
        let mut all = Vec::from_iter(
            command.get_subcommands().filter(|listed| !listed.is_hide_set()).map(clap::Command::get_name),
        );
        grouped.sort_unstable();
        all.sort_unstable();
        assert_eq!(grouped, all);
    }
}
