"""The slash commands, a feature to a file, each with the buttons that its messages carry."""

from bot.chat.commands.betting import Betting
from bot.chat.commands.challenges import Challenges
from bot.chat.commands.details import Details
from bot.chat.commands.help import Help
from bot.chat.commands.lab import Lab
from bot.chat.commands.me import Me
from bot.chat.commands.play import Play
from bot.chat.commands.quizzes import Quizzes
from bot.chat.commands.records import Records
from bot.chat.commands.removals import Removals
from bot.chat.commands.server import Server
from bot.chat.commands.stats import StatsCommands
from bot.chat.commands.strategies import Strategies
from bot.chat.commands.studies import Studies
from bot.chat.commands.table import TableCommands

FEATURES = (
    Betting,
    Play,
    TableCommands,
    Records,
    Lab,
    Strategies,
    Challenges,
    Me,
    Details,
    StatsCommands,
    Help,
    Removals,
    Server,
    Quizzes,
    Studies,
)
