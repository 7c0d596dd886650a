name: kuhn
title: Kuhn poker
description: The smallest poker, with three cards and one bet.
credits: Game by Harold W. Kuhn, 1950.
language: 1
players: 2
