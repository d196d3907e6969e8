turns: 2
first: {name: Orks, flyers: [dakkajet]}
second: {name: Necrons, flyers: [night-scythe]}
