table: false
superiority_weight: 0.05
blue: {flyers: [stormhawk]}
red: {flyers: [night-scythe]}
