//! What `match` and `report` share: the scale of the ratings, and the form of the summary.

use anyhow::{Context, ensure};
use clap::Args;

use super::console::{print, print_as, warn};
use crate::engine::text::quoted;
use crate::tools::record::Header;
use crate::tools::report::Summary;
use crate::tools::stats::Anchor;

const MAX_ELO: f64 = 100_000.0;

#[derive(Args)]
pub struct SummaryFlags {
    /// Fix this bot's rating, and rate the others from it. Several bots may be fixed
    #[arg(long, value_name = "NAME=ELO", value_parser = name_and_elo)]
    anchor: Vec<(String, f64)>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    /// Print a row for each bot, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

fn name_and_elo(text: &str) -> anyhow::Result<(String, f64)> {
    let parsed = text.rsplit_once('=').and_then(|(name, elo)| Some((name.to_owned(), elo.trim().parse::<f64>().ok()?)));
    let (name, elo) = parsed.context("write a bot's name and its rating, as in random=0")?;
    ensure!(elo.abs() <= MAX_ELO, "a rating lies between -{MAX_ELO} and {MAX_ELO}");
    Ok((name, elo))
}

impl SummaryFlags {
    pub fn is_for_people(&self) -> bool {
        !self.json && !self.csv
    }

    pub fn anchors(&self, header: &Header) -> anyhow::Result<Vec<Anchor>> {
        let mut anchors = Vec::<Anchor>::new();
        for &(ref name, elo) in &self.anchor {
            let bot = header.bot_named(name).context("--anchor")?;
            ensure!(anchors.iter().all(|anchor| anchor.bot != bot), "--anchor names {} twice", quoted(name));
            anchors.push(Anchor { bot, elo });
        }
        Ok(anchors)
    }

    pub fn print(&self, summary: &Summary) -> anyhow::Result<()> {
        if !self.csv {
            return print_as(summary, self.json);
        }
        summary.cautions().iter().for_each(warn);
        Ok(print(summary.csv()?)?)
    }
}
